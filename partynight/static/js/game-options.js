// Keeps a game's options page true: a new pick clears what went with the last one, and the line
// beside the button that starts the game follows every change.
(() => {
  const form = document.querySelector("form[data-belongs-to]");
  const summary = form.querySelector(".will-play");
  const belongsTo = JSON.parse(form.dataset.belongsTo);
  const touched = new Set();
  let asking;

  // The first radio button or option is the default.
  function clear(name) {
    form.querySelectorAll(`[name="${name}"]`).forEach((field, place) => {
      if (field.type === "checkbox") field.checked = false;
      else if (field.type === "radio") field.checked = place === 0;
      else if (field.options) field.selectedIndex = 0;
      else field.value = "";
    });
  }

  async function restate() {
    asking?.abort();
    const { signal } = (asking = new AbortController());
    const fields = new URLSearchParams(new FormData(form));
    fields.delete("csrf_token");
    summary.ariaBusy = "true";
    let html = "";
    try {
      const answer = await fetch(`${summary.dataset.url}&${fields}`, { signal, redirect: "error" });
      if (answer.ok) html = await answer.text();
    } catch {}
    if (signal.aborted) return;
    // With no answer it says nothing, since the old line would be untrue.
    summary.innerHTML = html;
    summary.ariaBusy = "false";
  }

  // Ticking a set or a deck is a new pick. Mending a typed name, or unticking a deck, may not be,
  // and so spares what was chosen on this page.
  form.addEventListener("input", ({ target: { name, checked } }) => {
    touched.add(name);
    for (const leftover of belongsTo[name] ?? []) if (checked || !touched.has(leftover)) clear(leftover);
    restate();
  });

  // A link that makes a new pick draws the page afresh, so it takes along the ticks that it names.
  form.addEventListener("click", ({ target }) => {
    const link = target.closest("a[data-keeps]");
    if (!link) return;
    const [url, name] = [new URL(link.href), link.dataset.keeps];
    url.searchParams.set(name, "");
    for (const value of new FormData(form).getAll(name)) url.searchParams.append(name, value);
    link.href = url;
  });

  // On Back, the browser puts the fields as they were left, and the line as it was first sent.
  window.addEventListener("pageshow", () => {
    if (performance.getEntriesByType("navigation")[0].type !== "navigate") setTimeout(restate);
  });
})();
