"""What people bring to the idea finder."""

WALKS = {
    "trade": "dog walking",
    "problem": "Nurses on twelve hour shifts leave their dogs alone all day",
    "customer": "Hospital nurses in their 30s, who own a dog and work nights",
    "solution": "Walks booked around shift rotas, including early mornings and evenings",
    "differentiation": "Other walkers keep office hours and refuse changing rotas",
    "fit": "Eight years as a kennel assistant, married to a nurse",
}
VAGUE = {
    "trade": "app",
    "problem": "Things are hard",
    "customer": "Everyone",
    "solution": "An app that helps people",
    "differentiation": "Better",
    "fit": "I like it",
}
PRICES = "\n".join(
    f"Dog walking £{n} per walk at {site}.com" for n, site in ((15, "a"), (18, "b"), (16, "c"))
)


def fill_in(chat, candidate=WALKS, need="£1,200 a month"):
    """The guided path, as far as its form for evidence."""
    chat.press("I have a rough idea")
    chat.submit(**{f"candidate.{name}": words for name, words in candidate.items()})
    chat.submit(**{"self.frustrations": "Dogs left alone"})
    chat.press("That's right")
    shape = {
        "narrowing.product": "service",
        "narrowing.customer": "b2c",
        "narrowing.geography": "local",
    }
    chat.submit(**{"self.place": "Leeds"} | shape)
    if chat.message["form"]:
        chat.submit(**{"need": need, "self.hoursPerWeek": "30", "candidate.hoursPerSale": "1"})
