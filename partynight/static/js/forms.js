// Small helps for classic forms.
(() => {
  for (const field of document.querySelectorAll("input[type=hidden][name=time_zone]")) {
    field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  }

  // Show that the tap was felt, and let a double tap send once.
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post") return;
    if (form.classList.contains("is-sent")) return event.preventDefault();
    form.classList.add("is-sent");
    setTimeout(() => form.classList.remove("is-sent"), 2000);
  });
})();
