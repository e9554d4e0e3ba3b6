import bloomery from "bloomery/vite";

export default {
  app: { baseURL: "/some/path/" },
  compatibilityDate: "2026-01-01",
  devtools: { enabled: false },
  telemetry: false,
  // Vite's root is the folder app/.
  vite: { plugins: [bloomery({ domains: { lists: ["../domains.txt"], keys: "domain" } })] },
};
