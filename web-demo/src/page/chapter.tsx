import { FilterError } from "bloomery";
import type { ComponentChildren, FunctionComponent } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { type Translated, useText } from "../language.js";
import { DownloadError } from "../on-demand.js";
import { Paragraphs, Prose } from "../widgets/prose.js";
import { type ManualPage, MoreInManual } from "./manual.js";
import { text } from "./text.js";

export interface Chapter {
  /** The chapter's address, after the "#". */
  id: string;
  text: Translated<{ title: string; intro: string[] }>;
  Body: FunctionComponent;
  unnumbered?: boolean;
  /** The page of the manual that goes on from here. */
  manual?: ManualPage;
}

function Failure({ error }: { error: Error }) {
  const t = useText(text);
  const hasNoEngine = error instanceof FilterError && error.code === "engine-unavailable";
  return (
    <p class="figure">
      {t.cannotRun}{" "}
      {hasNoEngine ? (
        t.noEngine
      ) : error instanceof DownloadError ? (
        t.notDownloaded
      ) : (
        <span lang="en">{error.message}</span>
      )}
    </p>
  );
}

export function ChapterSection({ chapter, number }: { chapter: Chapter; number?: number }) {
  const { id, Body, manual } = chapter;
  const { title, intro } = useText(chapter.text);
  // If a figure fails, the prose can still be read.
  const [error] = useErrorBoundary() as [Error | undefined, unknown];
  return (
    <section aria-labelledby={id}>
      <h2 id={id}>
        <a href={`#${id}`}>
          {number && <span class="number">{number}</span>} {title}
        </a>
      </h2>
      <Paragraphs texts={intro} />
      {error ? <Failure error={error} /> : <Body />}
      {manual && <MoreInManual page={manual} />}
    </section>
  );
}

interface FigureProps {
  text: { try: string; notice: string };
  busy?: boolean;
  /** Called once, when the reader comes near. Downloads and experiments wait for it. */
  onNear?: () => void;
  children: ComponentChildren;
}

/** One picture, between a thing to try and a thing to notice. */
export function Figure({ text: notes, busy, onNear, children }: FigureProps) {
  const t = useText(text);
  const element = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (!onNear) return;
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        onNear();
      },
      { rootMargin: "100% 0px" },
    );
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);

  return (
    <div ref={element} class="figure" data-busy={busy ? "" : undefined}>
      <p class="note">
        <b>{t.try}</b>{" "}
        <span>
          <Prose text={notes.try} />
        </span>
      </p>
      <div class="stage">{children}</div>
      <p class="note">
        <b>{t.notice}</b>{" "}
        <span>
          <Prose text={notes.notice} />
        </span>
      </p>
    </div>
  );
}
