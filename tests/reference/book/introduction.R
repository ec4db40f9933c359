gentoo <- subset(read.csv("penguins.csv"), species == "Gentoo")
house <- subset(read.csv("whiteside.csv"), insul == "Before")

list(
  flipper_coef = coef(lm(body_mass_g ~ flipper_length_mm, gentoo)),
  by_hand = cor(c(1, 1, 3, 5, 5), c(4, 7, 4, 10, 10)),
  r_cold = with(house, cor(18 - temp, 1000 * gas))
)
