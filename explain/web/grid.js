// A grid of cells on two canvases: the picture, and over it the marks, which alone are redrawn on hovering.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

class Grid extends Panel {
  static underMouse = null;

  // `onPoint` gets a place, or null; `onPick` a place that was clicked; `start` says where the arrow keys begin.
  constructor(name, { onPoint, onPick, start } = {}) {
    const canvases = [h("canvas"), h("canvas")];
    const frame = h(".grid", { "data-grid": name, role: "img" }, canvases);
    super(frame);
    Object.assign(this, { frame, canvases, onPoint, onPick, start, pointed: null });
    new ResizeObserver(() => this.paint && this.width !== frame.clientWidth && this.redraw()).observe(frame);
    if (!onPoint && !onPick) return;
    frame.tabIndex = 0;
    frame.setAttribute("role", "application");
    frame.addEventListener("pointermove", (event) => this.point(this.placeOf(event)));
    frame.addEventListener("pointerenter", () => (Grid.underMouse = this));
    frame.addEventListener("pointerleave", (event) => {
      Grid.underMouse = null;
      if (event.pointerType !== "touch") this.point(null); // a finger leaves as soon as it has tapped
    });
    frame.addEventListener("click", (event) => this.pick(this.placeOf(event)));
    frame.addEventListener("blur", () => Grid.underMouse !== this && this.point(null));
    frame.addEventListener("keydown", (event) => this.press(event));
  }

  label(title, ...note) {
    super.label(title, ...note);
    this.frame.setAttribute("aria-label", this.title.textContent);
    return this;
  }

  // `margin` is in cells, on every side.
  show([rows, columns], paint, margin = 0) {
    if (rows !== this.rows || columns !== this.columns) this.pointed = null;
    Object.assign(this, { rows, columns, paint, margin, paintMarks: null });
    this.frame.style.setProperty("--aspect", (columns + 2 * margin) / (rows + 2 * margin));
    Object.assign(this.frame.dataset, { rows, columns, margin });
    this.redraw();
    return this;
  }

  // `lit` is the place that stands for what is being pointed at, here or in a linked grid.
  mark(lit, paintMarks) {
    this.frame.dataset.lit = lit ?? "";
    this.paintMarks = paintMarks;
    if (this.width) paintMarks(this.penFor(this.canvases[1]));
  }

  redraw() {
    this.width = this.frame.clientWidth;
    if (!this.width) return;
    this.paint(this.penFor(this.canvases[0]));
    const pen = this.penFor(this.canvases[1]);
    this.paintMarks?.(pen);
  }

  penFor(canvas) {
    const edge = 2; // room for the outermost lines
    const cell = (this.width - 2 * edge) / (this.columns + 2 * this.margin);
    const size = [this.width, cell * (this.rows + 2 * this.margin) + 2 * edge].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    const context = canvas.getContext("2d");
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.translate(edge + this.margin * cell, edge + this.margin * cell);
    return new Pen(context, this.rows, this.columns, cell);
  }

  placeOf(event) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    const along = (share, cells) => Math.floor(clamp(share, 0, 0.9999) * (cells + 2 * this.margin) - this.margin);
    const place = [along((event.clientY - top) / height, this.rows), along((event.clientX - left) / width, this.columns)];
    return place[0] >= 0 && place[0] < this.rows && place[1] >= 0 && place[1] < this.columns ? place : null;
  }

  numberOf([row, column]) {
    return row * this.columns + column;
  }

  point(place) {
    if (String(place) === String(this.pointed)) return;
    this.pointed = place;
    this.onPoint?.(place);
  }

  pick(place) {
    this.point(place);
    if (place) this.onPick?.(place);
  }

  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) {
      const [row, column] = this.pointed ?? this.start?.() ?? [0, 0];
      const [down, right] = ARROWS[event.key];
      this.point([clamp(row + down, 0, this.rows - 1), clamp(column + right, 0, this.columns - 1)]);
    } else if (event.key === "Enter" && this.pointed) this.pick(this.pointed);
    else return;
    event.preventDefault();
  }
}

const isTyping = (event) => Boolean(event.target.closest?.("input:not([type=checkbox]), textarea, select"));

// On the window, so that the tour, which listens on the document, is asked first.
window.addEventListener("keydown", (event) => {
  if (!event.defaultPrevented && !isTyping(event) && event.key in ARROWS) Grid.underMouse?.press(event);
});
