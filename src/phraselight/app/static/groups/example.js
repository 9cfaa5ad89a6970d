// Something to try for a user who has no file at hand.
const KEYWORDS = `two person tent,8100
family tent,6600
ultralight tent,4400
pop up tent,9900
tent for winter camping,1300
waterproof tent,2900
tent pegs,1900
tent repair kit,720
hiking boots,27100
waterproof hiking boots,9900
trail running shoes,14800
wide walking boots,1600
hiking sandals,5400
boots for plantar fasciitis,880
how to break in boots,1000
kids walking shoes,1900
sleeping bag,22200
down sleeping bag,5400
double sleeping bag,4400
sleeping bag liner,2900
sleeping pad,9900
how to wash a sleeping bag,1300
camping pillow,3600
camping stove,18100
gas stove for backpacking,2400
wood burning camp stove,1900
stove fuel canister,1300
camping kettle,2900
camping cookware set,3600
portable grill,8100
rain jacket,14800
down jacket,12100
fleece jacket,9900
packable windbreaker,1600
softshell jacket,3600
waterproof trousers,4400
head torch,6600
rechargeable headlamp,5400
camping lantern,8100
solar lantern,2400
led flashlight,6600
hiking backpack,18100
40 litre backpack,1900
backpack rain cover,1600
daypack,4400
baby carrier backpack,2900
`;

export const example = { name: "Outdoor keywords.csv", text: `Keyword,Searches\n${KEYWORDS}` };
