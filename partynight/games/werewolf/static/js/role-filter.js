// Narrows a list of roles on the spot, as roles/role_filter.py does when the form is sent.
(() => {
  const filter = document.querySelector(".role-filter");
  const search = filter.querySelector("input");
  const groups = [...document.querySelectorAll(".role-group")];
  const plain = (text) => text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");

  function narrow() {
    const words = plain(search.value).split(/\s+/).filter(Boolean);
    const wanted = [...filter.querySelectorAll("select")].map((each) => each.value).filter(Boolean);
    for (const row of document.querySelectorAll("[data-tags]")) {
      const tags = row.dataset.tags.split(" ");
      const text = plain(row.querySelector("strong").textContent + " " + row.querySelector("small").textContent);
      row.hidden = !(words.every((word) => text.includes(word)) && wanted.every((tag) => tags.includes(tag)));
    }
    if (words.length || wanted.length) for (const group of groups) group.open = true;
  }

  filter.querySelector("button").hidden = true;
  filter.addEventListener("input", (event) => {
    event.stopPropagation(); // The builder would ask for a new hint.
    narrow();
  });
  addEventListener("pageshow", narrow);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    search.blur();
  });
})();
