// A stepper's buttons change its number on the spot, where they would otherwise send the form.
document.addEventListener("click", (event) => {
  const button = event.target.closest(".stepper [data-step]");
  if (!button) return;
  event.preventDefault();
  const field = button.parentElement.querySelector("input");
  field.stepUp(button.dataset.step);
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
