// Something to try for a user who has no file at hand.
const SCRIPT = `# Bread for busy people

Most people think that good bread is hard work. It is not: it takes ten minutes of your time, and twelve hours of waiting.

You need only four ingredients: flour, water, salt and yeast. Mix them in the evening, cover the bowl, and go to bed. Do not knead it. The night does that for you.

## In the morning

Heat a heavy pot until it is very hot. Tip the dough in, put the lid on, and bake for 30 minutes. Then take the lid off, and let the crust turn a deep brown.

Now comes the hardest part. Never cut a loaf while it is warm, because the inside is still cooking. Wait an hour, and you will have the best toast of your life.

Our next class is on Saturday, and your first visit is free.
`;

export const example = { name: "Bread for busy people.md", text: SCRIPT };
