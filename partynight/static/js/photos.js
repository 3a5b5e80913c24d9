// Uploads photos as soon as they are chosen, one at a time, each with its own progress bar.
// fetch() can't report an upload's progress, so this uses XMLHttpRequest.
(() => {
  const form = document.getElementById("photos");
  const list = document.getElementById("progress");
  const onward = document.getElementById("name-them");
  let queue = Promise.resolve();
  let pending = 0;

  // Resolves to what went wrong, or to nothing.
  function send(file, bar) {
    const body = new FormData();
    body.set("csrf_token", form.elements.csrf_token.value);
    body.set("photos", file);
    const request = new XMLHttpRequest();
    request.open("POST", form.action);
    request.responseType = "document";
    request.setRequestHeader("HX-Request", "true");
    request.upload.onprogress = (event) => (bar.value = event.loaded / event.total);
    return new Promise((resolve) => {
      request.onloadend = () => {
        const refusal = request.response?.querySelector(".notice")?.textContent;
        resolve(request.status === 200 ? null : refusal ?? form.dataset.lost);
      };
      request.send(body);
    });
  }

  function enqueue(file) {
    const row = document.getElementById("upload-row").content.firstElementChild.cloneNode(true);
    const bar = row.querySelector("progress");
    row.querySelector(".name").textContent = file.name;
    list.append(row);
    pending += 1;
    queue = queue.then(async () => {
      const problem = await send(file, bar);
      const outcome = document.createElement("span");
      outcome.className = problem ? "error" : "added";
      outcome.textContent = problem?.replace(`${file.name}: `, "") ?? form.dataset.added;
      bar.replaceWith(outcome);
      pending -= 1;
      onward.hidden = pending > 0 || !list.querySelector(".added");
    });
  }

  form.addEventListener("change", ({ target }) => {
    [...target.files].forEach(enqueue);
    target.value = "";
    list.hidden = false;
    onward.hidden ||= pending > 0;
  });

  addEventListener("beforeunload", (event) => pending > 0 && event.preventDefault());

  const sheet = document.getElementById("sheet");
  const sheetBar = sheet.querySelector("progress");
  sheet.hidden = false;
  sheet.addEventListener("change", () => {
    sheetBar.hidden = false;
    sheet.submit();
  });
  addEventListener("pageshow", () => {
    sheetBar.hidden = true;
    sheet.reset();
  });
})();
