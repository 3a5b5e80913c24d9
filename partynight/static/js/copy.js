// A button that copies the field it names. Plain http has no clipboard API, but has this command.
for (const button of document.querySelectorAll("[data-copies]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    const field = document.getElementById(button.dataset.copies);
    field.select();
    field.setSelectionRange(0, field.value.length);
    if (document.execCommand("copy")) button.textContent = button.dataset.done;
  });
}
