// Finds labels that collide or leave their figure. These functions run in the page.

/** Notes where each chart last wrote its labels. Run it before the page's own scripts. */
export function recordChartLabels() {
  const { prototype } = CanvasRenderingContext2D;
  const { clearRect, fillText } = prototype;
  prototype.clearRect = function (...args) {
    this.canvas.labels = [];
    clearRect.apply(this, args);
  };
  prototype.fillText = function (text, x, y) {
    const size = this.measureText(text);
    this.canvas.labels.push({
      text,
      left: x - size.actualBoundingBoxLeft,
      right: x + size.actualBoundingBoxRight,
      top: y - size.actualBoundingBoxAscent,
      bottom: y + size.actualBoundingBoxDescent,
    });
    fillText.call(this, text, x, y);
  };
}

/** Describes each collision. `checked` counts the labels that it looked at. */
export function findCollisions() {
  const collisions = [];
  const checked = { charts: 0, page: 0 };
  const compare = (boxes, gap) => {
    for (const [i, a] of boxes.entries()) {
      for (const b of boxes.slice(i + 1)) {
        const apart = Math.max(a.left - b.right, b.left - a.right);
        if (apart < gap && a.top < b.bottom && b.top < a.bottom) {
          collisions.push(`${a.text} | ${b.text}`);
        }
      }
    }
  };

  for (const { labels } of document.querySelectorAll("canvas")) {
    checked.charts += labels.length;
    compare(labels, 5);
  }
  for (const stage of document.querySelectorAll(".stage")) {
    const edge =
      stage.getBoundingClientRect().right - parseFloat(getComputedStyle(stage).paddingRight);
    const boxes = [];
    const walker = document.createTreeWalker(stage, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { parentElement, data: text } = walker.currentNode;
      // These are hidden, cut off or laid over the rest by design.
      const exempt =
        "details:not([open]) > p, .unseen, .numbers > div, .file .verdict, .equations tbody th, option";
      if (!text.trim() || parentElement.closest(exempt)) continue;
      const range = new Range();
      range.selectNode(walker.currentNode);
      for (const { left, right, top, height } of range.getClientRects()) {
        // A line's box is taller than its letters.
        boxes.push({ text, left, right, top: top + height / 5, bottom: top + (4 * height) / 5 });
        if (right > edge + 5) collisions.push(`${text} | the edge`);
      }
    }
    checked.page += boxes.length;
    compare(boxes, -1);
  }
  return { collisions, checked };
}
