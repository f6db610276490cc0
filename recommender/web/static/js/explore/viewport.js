// Which part of the map shows. Zooming enlarges the drawing, and the browser's own scrolling, or a drag, moves it.
// A place is `[x, y]`, each from 0 to 1.

const [MARGIN, EDGE, DRAG] = [36, 12, 4]; // in pixels
const MOST_ZOOM = 16;
const AXES = [0, 1];

const bounds = (places, axis) => [Math.min, Math.max].map((pick) => pick(...places.map((place) => place[axis])));

const centreOf = (places) => AXES.map((axis) => bounds(places, axis).reduce((low, high) => (low + high) / 2));

export class Viewport {
  zoom = 1;
  #frame;
  #aim = [0.5, 0.5]; // The place to centre on. Near an edge, the frame cannot scroll so far.
  #scrolledTo = [0, 0]; // Any other position is her doing.
  #isHers = false; // Whether she has moved the map since it last showed what is highlighted.

  /** `moved()` is called after each scroll. */
  constructor(frame, moved) {
    this.#frame = frame;
    frame.addEventListener("scroll", () => (this.#noteScrolling(), moved()));
    dragToScroll(frame);
  }

  /** The drawing's width and height. */
  get size() {
    return [this.#frame.offsetWidth * this.zoom, this.#frame.offsetHeight * this.zoom];
  }

  get #window() {
    return [this.#frame.clientWidth, this.#frame.clientHeight];
  }

  get #scroll() {
    return [this.#frame.scrollLeft, this.#frame.scrollTop];
  }

  /** A function from a place to its pixels in the drawing. */
  projection() {
    const { size } = this;
    return (place) => AXES.map((axis) => MARGIN + place[axis] * (size[axis] - 2 * MARGIN));
  }

  /** Those of the places that she can see. */
  inView(places) {
    const [project, scroll, window] = [this.projection(), this.#scroll, this.#window];
    const shows = (at, axis) => at - scroll[axis] >= EDGE && at - scroll[axis] <= window[axis] - EDGE;
    return places.filter((place) => project(place).every(shows));
  }

  /** Call it after each drawing, since a frame that is refilled or leaves the page forgets its scrolling. */
  scrollToAim() {
    const [centre, window] = [this.projection()(this.#aim), this.#window];
    this.#frame.scrollTo(...AXES.map((axis) => centre[axis] - window[axis] / 2));
    this.#scrolledTo = this.#scroll;
  }

  /** If any of the places is out of view, centre on them, and zoom out as far as they need. */
  reveal(places) {
    this.#isHers = false;
    if (this.inView(places).length === places.length) return;
    const span = Math.max(...AXES.map((axis) => bounds(places, axis).reduce((low, high) => high - low)));
    while (this.zoom > 1 && span * this.zoom > 0.75) this.zoom /= 2;
    this.#aim = centreOf(places);
  }

  /** Zooming keeps to the most central of the places, until she moves the map herself. */
  zoomBy(factor, places) {
    this.#noteScrolling();
    if (places.length && (this.zoom === 1 || !this.#isHers)) {
      const mean = AXES.map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length);
      const distance = ([x, y]) => Math.hypot(x - mean[0], y - mean[1]);
      this.#aim = places.reduce((best, place) => (distance(place) < distance(best) ? place : best));
      this.#isHers = false;
    } else if (this.zoom === 1) this.#aim = [0.5, 0.5];
    this.zoom = Math.min(MOST_ZOOM, Math.max(1, this.zoom * factor));
  }

  #noteScrolling() {
    const [scroll, window, { size }] = [this.#scroll, this.#window, this];
    if (!this.#frame.offsetWidth || AXES.every((axis) => scroll[axis] === this.#scrolledTo[axis])) return;
    this.#aim = AXES.map((axis) => (scroll[axis] + window[axis] / 2 - MARGIN) / (size[axis] - 2 * MARGIN));
    this.#scrolledTo = scroll;
    this.#isHers = true;
  }
}

/** A finger scrolls by itself. The end of a drag is no click on the food under it. */
function dragToScroll(frame) {
  let start = null;
  let hasMoved = false;
  frame.addEventListener("dragstart", (event) => event.preventDefault());
  frame.addEventListener("pointerdown", (event) => {
    const grabs = event.pointerType === "mouse" && event.button === 0 && event.target !== frame;
    start = grabs && { x: event.clientX, y: event.clientY, left: frame.scrollLeft, top: frame.scrollTop };
    hasMoved = false;
  });
  frame.addEventListener("pointermove", (event) => {
    if (!start || !event.buttons) return;
    const [across, down] = [event.clientX - start.x, event.clientY - start.y];
    hasMoved ||= Math.hypot(across, down) > DRAG;
    if (!hasMoved) return;
    frame.setPointerCapture(event.pointerId);
    frame.scrollTo(start.left - across, start.top - down);
  });
  frame.addEventListener("pointerup", () => (start = null));
  frame.addEventListener("click", (event) => hasMoved && event.preventDefault());
}
