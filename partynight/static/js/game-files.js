// Loads a game's styles and scripts before its first screen is shown. A poll's answer that names
// files which the page lacks is dropped, and asked for again once they are here. Styles that a
// stage doesn't name are switched off, so that one game's never reach into the next.
(() => {
  const PAUSE = 500;
  const stage = document.getElementById("stage");
  const thisScript = document.currentScript;
  // By path alone: after an upgrade, a script's new version must not run beside the old one.
  const pathOf = (url) => url.split("?")[0];
  const filesIn = (html) => html.match(/ data-files="([^"]+)"/)?.[1].trim().split(" ") ?? [];
  const inPage = [...document.querySelectorAll("link[rel=stylesheet], script[src]")];
  const ready = new Map(inPage.map((each) => [pathOf(each.getAttribute("href") ?? each.getAttribute("src")), each]));
  let inUse = filesIn(document.getElementById("game-files")?.outerHTML ?? "").map(pathOf);
  let wanted = inUse;
  const loading = new Set();
  let droppedAt = 0;

  function switchOn(paths, isOn) {
    for (const { sheet } of paths.map((path) => ready.get(path))) if (sheet) sheet.disabled = !isOn;
  }

  function load(url) {
    const path = pathOf(url);
    const element = path.endsWith(".css")
      ? Object.assign(document.createElement("link"), { rel: "stylesheet", href: url })
      : Object.assign(document.createElement("script"), { src: url, async: false });
    element.onload = () => {
      ready.set(path, element);
      switchOn([path], false);
      loading.delete(path);
      if (!loading.size) stage.dispatchEvent(new CustomEvent("poll"));
    };
    // The next answer asks for it again.
    element.onerror = () => {
      element.remove();
      loading.delete(path);
      stage.dispatchEvent(new CustomEvent("lost"));
    };
    loading.add(path);
    // Where a fresh page has them: ahead of the TV's and the demo's styles, which override them.
    thisScript.before(element);
  }

  stage.addEventListener("htmx:after:request", (event) => {
    if (event.target !== stage || event.defaultPrevented) return;
    const named = filesIn(event.detail.ctx.text);
    const missing = named.filter((url) => !ready.has(pathOf(url)));
    if (!missing.length) {
      if (event.detail.ctx.text.includes(' id="game-files"')) wanted = named.map(pathOf);
      return;
    }
    event.preventDefault();
    droppedAt = performance.now();
    missing.filter((url) => !loading.has(pathOf(url))).forEach(load);
  }, true);
  stage.addEventListener("htmx:before:swap", ({ target }) => {
    if (target !== stage) return;
    switchOn(inUse.filter((path) => !wanted.includes(path)), false);
    switchOn((inUse = wanted), true);
  });
  // Even a dropped answer sets off the next poll, and a stream of whole stages would slow the files.
  stage.addEventListener("htmx:before:request", (event) => {
    if (event.target === stage && loading.size && performance.now() - droppedAt < PAUSE) event.preventDefault();
  });
})();
