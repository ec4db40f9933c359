company_b <- lm(pay ~ years, list(years = c(0, 6), pay = c(70000, 70000 + 18000)))
pay_b <- function(years) predict(company_b, list(years = years))
crossing <- uniroot(function(x) 50000 + 5000 * x - pay_b(x), c(0, 40), tol = 1e-12)$root
numbers("company-b-offer", pay_b(15), crossing)
probes("company-b-offer", pay_b(0), pay_b(6), pay_b(2.5))

numbers("correlation-by-hand", cor(c(1, 1, 3, 5, 5), c(4, 7, 4, 10, 10)))

before <- subset(read.csv("whiteside.csv"), insul == "Before")
numbers("degrees-of-cold", -cor(before$temp, before$gas))

numbers("ball-in-the-air", cor(0:2, 20 * 0:2 - 5 * (0:2)^2))

probes("write-correlation",
       cor(c(1, 2, 4, 9), c(3, 1, 6, 7)), cor(1:5 * 10, c(9, 7, 8, 2, 3)))

cars <- read.csv("cars.csv")
among <- function(speeds) cor(cars[cars$speed %in% speeds, ])[1, 2]
probes("narrow-range-of-speeds", among(12:18), among(4:13))

# The new intercept is the old line's height at 72 inches.
sons <- subset(read.csv("galton_families.csv"), gender == "male")
numbers("fathers-and-sons", predict(lm(child_height ~ father, sons), list(father = 72)))

variance_of_miss <- function(r) c(-1, 1) %*% matrix(c(1, r, r, 1), 2) %*% c(-1, 1)
numbers("spread-of-differences",
        uniroot(function(r) variance_of_miss(r) - 1, c(-1, 1), tol = 1e-12)$root)

timber <- lm(volume ~ diameter, read.csv("cherry_trees.csv"))
numbers("timber-from-a-tape", predict(timber, list(diameter = 15)),
        diff(predict(timber, list(diameter = c(12, 15)))))

schools <- read.csv("california_schools.csv")
numbers("reading-a-correlation-table",
        cor(schools$read, 1000 * schools$income), cor(schools$read, 100 - schools$lunch))
