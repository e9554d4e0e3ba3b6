import bloomery from "bloomery/vite";

export default {
  base: "/some/path",
  devToolbar: { enabled: false },
  vite: { plugins: [bloomery({ domains: { lists: ["domains.txt"], keys: "domain" } })] },
};
