// Something to try for a user who has no file at hand.
const SUBTITLES = `1
00:00:00,400 --> 00:00:03,000
The last ferry leaves at noon today.

2
00:00:03,200 --> 00:00:06,600
Bring a warm coat,
because it gets cold on deck.

3
00:00:06,800 --> 00:00:07,700
Tickets are sold only at the harbour.

4
00:00:08,600 --> 00:00:11,000
Children under six travel free.
`;

export const example = { name: "Ferry.srt", text: SUBTITLES };
