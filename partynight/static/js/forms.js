// Small helps for classic forms.
(() => {
  for (const field of document.querySelectorAll("input[type=hidden][name=time_zone]")) {
    field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  }

  // A form may keep a draft under the key in "sent-draft". An accepted post redirects and shows
  // no error; after anything else the draft is still needed. Storage throws where it is blocked.
  try {
    const redirected = performance.getEntriesByType("navigation")[0].redirectCount > 0;
    if (redirected && !document.querySelector(".notice.is-error")) {
      sessionStorage.removeItem(sessionStorage.getItem("sent-draft"));
    }
    sessionStorage.removeItem("sent-draft");
  } catch {}

  // iOS applies :active only on a page that listens for touches.
  document.addEventListener("touchstart", () => {}, { passive: true });

  // Show that the tap was felt, and let a double tap send once.
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post") return;
    if (form.classList.contains("is-sent")) return event.preventDefault();
    form.classList.add("is-sent");
    setTimeout(() => form.classList.remove("is-sent"), 2000);
  });
})();
