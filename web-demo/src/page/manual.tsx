// Links to the rest of the site, which is built beside the tutorial. It is in English.
import { useText } from "../language.js";
import { text } from "./text.js";

export type ManualPage = keyof typeof text.en.manualPages;

export function SiteLinks() {
  const t = useText(text);
  return (
    <ul class="site-links">
      <li>
        <a href="docs/index.html" hreflang="en">
          {t.manual}
        </a>
      </li>
      <li>
        <a href="docs/modules.html" hreflang="en">
          {t.reference}
        </a>
      </li>
    </ul>
  );
}

export function MoreInManual({ page }: { page: ManualPage }) {
  const t = useText(text);
  return (
    <p>
      {t.inManual}
      <a href={`docs/documents/${page}.html`} hreflang="en">
        {t.manualPages[page]}
      </a>
    </p>
  );
}
