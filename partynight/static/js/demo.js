// The stage's own poll reports an outage. A failed poll of the table talk is not a lost tap.
document.getElementById("talk")?.addEventListener("htmx:error", (event) => {
  if (event.target === event.currentTarget) event.stopPropagation();
});
