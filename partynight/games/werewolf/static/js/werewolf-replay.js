// Plays a finished game of Werewolf on the TV, round and round: the result, each night and day, and the awards.
(() => {
  const stage = document.getElementById("stage");
  let playing = null;

  function play(replay) {
    const frames = [...replay.querySelectorAll("[data-seconds]")];
    const sky = replay.querySelector(".landscape");
    const houses = [...replay.querySelectorAll(".house")];
    const pause = replay.querySelector("button");
    const lastSky = sky.className;
    const lastOut = houses.filter((house) => house.matches(".is-dark"));
    let index = 0;
    let seconds = 0;

    function show({ frame, time, out }) {
      replay.dataset.showing = time ? "story" : frame;
      for (const each of replay.querySelectorAll("[data-frame]")) each.classList.toggle("is-showing", each.dataset.frame === frame);
      sky.className = time ? `landscape is-${time}` : lastSky;
      const dark = out?.split(" ").map((seat) => `player-${seat}`) ?? lastOut.map((house) => house.id);
      for (const house of houses) house.classList.toggle("is-dark", dark.includes(house.id));
    }

    const clock = setInterval(() => {
      if (!replay.isConnected) return clearInterval(clock);
      // A moment hides the scene, and the replay waits for it.
      if (pause.ariaPressed === "true" || !replay.offsetParent) return;
      seconds += 0.5;
      if (seconds < frames[index].dataset.seconds) return;
      seconds = 0;
      index = (index + 1) % frames.length;
      show(frames[index].dataset);
    }, 500);
    pause.hidden = false;
    pause.onclick = () => (pause.ariaPressed = String(pause.ariaPressed !== "true"));
  }

  function follow() {
    const replay = stage.querySelector(".replay");
    if (replay && replay !== playing) play(replay);
    playing = replay;
  }

  stage.addEventListener("htmx:after:swap", follow);
  follow();
})();
