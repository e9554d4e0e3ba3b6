import { advice } from "./advice.js";

for (const input of document.querySelectorAll("input")) {
  const output = document.querySelector(`output[for=${input.id}]`);
  input.addEventListener("input", async () => {
    const text = input.value;
    output.value = await advice[input.id](text).catch((error) => error.code);
    output.dataset.about = text;
  });
}
document.body.dataset.ready = "";
