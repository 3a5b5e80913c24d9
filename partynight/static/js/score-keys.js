// Scores get the number pad. An iPhone's has no minus sign, so a button swaps it for the keyboard.
(() => {
  const swap = document.getElementById("full-keyboard");
  if (!swap || !matchMedia("(pointer: coarse)").matches) return;

  const scores = document.querySelectorAll("input[name^=score-]");
  let latest = scores[0];
  for (const score of scores) {
    score.inputMode = "decimal";
    score.addEventListener("focus", () => (latest = score));
  }
  swap.hidden = false;
  swap.addEventListener("click", () => {
    for (const score of scores) score.inputMode = "text";
    swap.hidden = true;
    latest.focus();
  });
})();
