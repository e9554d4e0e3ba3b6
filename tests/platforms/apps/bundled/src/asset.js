import { asText, fetchFilter } from "bloomery/query";

fetchFilter(new URL("./list.bloom", import.meta.url)).then((filter) => {
  const output = document.body.appendChild(document.createElement("output"));
  output.textContent = asText(filter).mightContainMany(["ada@trash.example", "fine.example"]);
});
