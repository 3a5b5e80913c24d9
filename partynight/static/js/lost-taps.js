// Says when a post never reached partynight, and keeps other servers' pages out of ours.
(() => {
  function lost(event) {
    event.target.dispatchEvent(new CustomEvent("lost", { bubbles: true }));
    if (event.detail.ctx?.request.method.toUpperCase() !== "POST") return;
    const notice = document.createElement("p");
    notice.className = "notice is-error";
    notice.textContent = words;
    document.getElementById("notices").replaceChildren(notice);
  }
  const { words } = document.currentScript.dataset;

  document.addEventListener("htmx:error", lost);
  // To htmx, a proxy's error page is an answer like any other, and it would swap it in.
  document.addEventListener("htmx:after:request", (event) => {
    if (event.detail.ctx.response.headers.has("X-Partynight")) return;
    event.preventDefault();
    lost(event);
  }, true);
})();
