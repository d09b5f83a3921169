const figures = [...document.querySelectorAll("figure")];
const viewer = document.querySelector("dialog");
const [previous, next, closer] = ["previous", "next", "close"].map(id => document.getElementById(id));
const SHORTEST_SWIPE = 40;
let current = 0;
let touched = null;

function show(position) {
  current = Math.min(Math.max(position, 0), figures.length - 1);
  const { src, alt } = figures[current].querySelector("img");
  Object.assign(viewer.querySelector("img"), { src, alt });
  viewer.querySelector("p").textContent = [alt, `${current + 1} / ${figures.length}`].filter(Boolean).join(" · ");
  previous.disabled = current === 0;
  next.disabled = current === figures.length - 1;
}

figures.forEach((figure, position) => figure.addEventListener("click", () => {
  show(position);
  viewer.showModal();
}));
previous.addEventListener("click", () => show(current - 1));
next.addEventListener("click", () => show(current + 1));
closer.addEventListener("click", () => viewer.close());
viewer.addEventListener("close", () => figures[current].querySelector("button").focus());

document.addEventListener("keydown", event => {
  const wanted = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: figures.length }[event.key];
  if (viewer.open && wanted !== undefined) {
    event.preventDefault();
    show(wanted);
  }
});

// A pinch, or a drag across a picture that is zoomed in, is no swipe.
viewer.addEventListener("touchstart", event => {
  touched = event.touches.length === 1 && visualViewport.scale <= 1 ? event.touches[0] : null;
});
viewer.addEventListener("touchend", event => {
  if (!touched) return;
  const across = event.changedTouches[0].clientX - touched.clientX;
  const down = event.changedTouches[0].clientY - touched.clientY;
  if (Math.abs(across) > Math.max(SHORTEST_SWIPE, Math.abs(down))) {
    show(current - Math.sign(across));
  } else if (down > 2 * SHORTEST_SWIPE) {
    viewer.close();
  }
});
