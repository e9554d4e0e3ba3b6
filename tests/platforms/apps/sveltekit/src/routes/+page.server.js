import { answers } from "../../answers.js";

export const load = async () => ({ onServer: await answers() });
