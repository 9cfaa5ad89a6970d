// Something to try for a user who has no file at hand.
const COMMENTS = `Lovely nurses, but I waited four hours and parking was awful
The doctor listened and explained everything clearly
Nowhere to park
Three hours on a plastic chair before anyone saw me
The ward was spotless and the meals were hot
n/a
Cold toast, weak tea
Nobody told us what the scan was for
The toilets were dirty and the receptionist was rude
Seen on time, thank you
Parking charges are far too high
Everyone was so kind to my mother
My appointment ran ninety minutes late, and nobody said why
Could not find a space in the car park
The porter was cheerful and helpful
No vegetarian option at lunch
Bins were overflowing in the waiting room
The letter gave the wrong date
Friendly midwives, terrible food
Far too long a wait for a blood test
Don't know
The floor of my room was never mopped
The consultant rushed off before I could ask a question
Long queue at the desk, and the ticket machine in the car park was broken
Quick and efficient: in and out in twenty minutes
The nurses were wonderful
I left with no idea how to take the tablets
Clean rooms, caring staff
The new car park is much easier
Dinner was tasty but the portions are small
The leaflet explained the operation well
Hardly any wait this time
The night staff could not have been kinder
Soup was cold and the bathroom smelt
More disabled parking bays please
The surgeon was reassuring and answered all my questions
We waited all afternoon for the pharmacy
Very clean throughout
Nothing
Good coffee in the cafe and easy parking
I was never told my results
The doctor was abrupt, though the nurse was sweet
Breakfast came late and was stale
Dust under the bed and stains on the curtain
`;

export const example = { name: "comments.txt", text: COMMENTS };
