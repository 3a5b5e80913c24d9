// Welcomes each arrival in the TV's lobby, one at a time.
(() => {
  const SHOWN_FOR = 2400;
  const stage = document.getElementById("stage");
  const welcome = document.getElementById("tv-welcome");
  const phase = () => document.getElementById("scene").dataset.phase;
  const seats = () => [...stage.querySelectorAll("[data-welcome]")];
  const known = new Set(seats().map(({ id }) => id));
  // Switched on during a game, it can't tell who is new until it has seen the lobby.
  let knowsTheTable = ["lobby", "closed"].includes(phase());
  let waiting = [];
  let timer = null;

  function showNext() {
    clearTimeout(timer);
    const seat = waiting.shift();
    // A rush of arrivals would otherwise hide the lobby for a minute.
    timer = seat && setTimeout(showNext, waiting.length > 2 ? SHOWN_FOR / 2 : SHOWN_FOR);
    if (!seat) return welcome.replaceChildren();
    const words = Object.assign(document.createElement("p"), { textContent: seat.dataset.welcome });
    welcome.replaceChildren(seat.querySelector(".avatar").cloneNode(true), words);
  }

  stage.addEventListener("htmx:after:swap", () => {
    if (phase() !== "lobby") {
      knowsTheTable ||= phase() === "closed";
      waiting = [];
      return showNext();
    }
    const arrivals = seats().filter(({ id }) => !known.has(id));
    for (const { id } of arrivals) known.add(id);
    if (knowsTheTable) waiting.push(...arrivals);
    knowsTheTable = true;
    if (!timer) showNext();
  });
})();
