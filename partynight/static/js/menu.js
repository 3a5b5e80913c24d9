// Shuts the game's menu once it has done its job. The timer's lengths leave it open, to show the choice.
(() => {
  const openMenu = () => document.querySelector("#menu[open]");

  function shut(menu) {
    for (const each of [menu, ...menu.querySelectorAll("details")]) each.open = false;
    menu.querySelector("summary").focus();
  }

  document.addEventListener("submit", ({ target: form }) => {
    if (openMenu()?.contains(form) && !form.querySelector(".timer-lengths")) shut(openMenu());
  }, true);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && openMenu() && shut(openMenu()));
})();
