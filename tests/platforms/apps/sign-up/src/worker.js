import { advice } from "./advice.js";

advice.password("dragon").then(postMessage);
