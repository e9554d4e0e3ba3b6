import { asText } from "bloomery/query";
import loadDomains from "virtual:bloomery/domains";
import loadPasswords from "virtual:bloomery/passwords";

export const advice = {
  email: async (text) => (asText(await loadDomains()).mightContain(text) ? "throwaway" : "fine"),
  password: async (text) => (asText(await loadPasswords()).mightContain(text) ? "common" : "fine"),
};
