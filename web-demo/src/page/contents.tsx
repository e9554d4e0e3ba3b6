import { useEffect, useRef, useState } from "preact/hooks";
import { chapters } from "../chapters/index.js";
import { useText } from "../language.js";
import type { Chapter } from "./chapter.js";
import { SiteLinks } from "./manual.js";
import { text } from "./text.js";

/** The id of the chapter that crosses a line a third of the way down the window. */
function useCurrentChapter(): string {
  const [current, setCurrent] = useState(chapters[0].id);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        const entry = entries.find(({ isIntersecting }) => isIntersecting);
        if (entry) setCurrent(entry.target.getAttribute("aria-labelledby")!);
      },
      { rootMargin: "-33% 0px -66%" },
    );
    document.querySelectorAll("main > section").forEach((section) => observer.observe(section));
    return () => observer.disconnect();
  }, []);
  return current;
}

function Title({ chapter }: { chapter: Chapter }) {
  return <span>{useText(chapter.text).title}</span>;
}

/** A rail beside the essay in a wide window; a menu in a narrow one. */
export function Contents() {
  const t = useText(text);
  const current = useCurrentChapter();
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);

  function closeOnEscape({ key }: KeyboardEvent) {
    if (key !== "Escape") return;
    setOpen(false);
    button.current?.focus();
  }

  function closeOnLeaving({ currentTarget, relatedTarget }: FocusEvent) {
    if (relatedTarget && !(currentTarget as Node).contains(relatedTarget as Node)) setOpen(false);
  }

  return (
    <nav
      class="contents"
      aria-label={t.contents}
      onKeyDown={closeOnEscape}
      onFocusOut={closeOnLeaving}
    >
      {/* It takes a press outside the menu, which would otherwise reach the page beneath. */}
      {open && <div class="backdrop" onClick={() => setOpen(false)} />}
      <button ref={button} aria-expanded={open} onClick={() => setOpen(!open)}>
        {t.contents}
      </button>
      <div class="menu">
        <ol>
          {chapters.map((chapter, i) => (
            <li>
              <a
                href={`#${chapter.id}`}
                aria-current={chapter.id === current ? "location" : undefined}
                onClick={() => setOpen(false)}
              >
                <span aria-hidden="true">{chapter.unnumbered ? "" : i + 1}</span>
                <Title chapter={chapter} />
              </a>
            </li>
          ))}
        </ol>
        <SiteLinks />
      </div>
    </nav>
  );
}
