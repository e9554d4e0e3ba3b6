// Made-up keys and lists for the figures.
import { KeyBatch } from "bloomery";

export const WORDS = `apple apricot avocado banana basil bean beet berry carrot cashew celery cherry
  chive clove cocoa coconut corn cumin date dill fennel fig garlic gourd grape guava hazel kale
  kiwi leek lemon lentil lettuce lime lychee mango maple melon mint nutmeg oat olive onion orange
  papaya parsley pea peach peanut pear pecan pepper plum potato pumpkin quince radish raisin
  rhubarb rice rye saffron sage sesame sorrel spinach squash thyme tomato turnip vanilla walnut
  wheat yam`.split(/\s+/);

export const range = (length: number, first = 0) => Array.from({ length }, (_, i) => first + i);

/** The keys `prefix-first`, `prefix-(first + 1)` and so on. */
export function numberedKeys(prefix: string, length: number, first = 0) {
  return KeyBatch.fromStrings(
    range(length, first).map((i) => `${prefix}-${i}`),
    "exact",
  );
}
