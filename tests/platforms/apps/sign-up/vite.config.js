import bloomery from "bloomery/vite";

export default {
  plugins: [
    bloomery({
      domains: { lists: ["lists/domains.json"], keys: "domain" },
      passwords: { lists: ["lists/passwords.txt"], keys: "exact", format: "lines" },
    }),
  ],
};
