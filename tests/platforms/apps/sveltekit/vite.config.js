import adapter from "@sveltejs/adapter-node";
import { sveltekit } from "@sveltejs/kit/vite";
import bloomery from "bloomery/vite";

const plugins = [
  sveltekit({ adapter: adapter(), paths: { base: "/some/path" } }),
  bloomery({ domains: { lists: ["domains.txt"], keys: "domain" } }),
];

export default { plugins: process.env.IS_FIRST ? plugins.reverse() : plugins };
