// A browser words its validation bubbles in its own language, which may not be the page's.
(() => {
  const words = document.currentScript.dataset;
  const marked = new Set();

  function complaint({ validity, type, min, max }) {
    if (validity.valueMissing) return ["radio", "file", "select-one"].includes(type) ? words.choose : words.fill;
    if (validity.rangeUnderflow) return words.least.replace("{limit}", min);
    if (validity.rangeOverflow) return words.most.replace("{limit}", max);
    return words.other;
  }

  document.addEventListener("invalid", ({ target }) => {
    target.setCustomValidity(complaint(target));
    marked.add(target);
  }, true);

  // A custom complaint blocks its form until it is taken back, so that is done before every send.
  for (const event of ["input", "click", "keydown"]) {
    document.addEventListener(event, () => {
      for (const field of marked) field.setCustomValidity("");
      marked.clear();
    }, true);
  }
})();
