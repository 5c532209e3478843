"""Values as printed in Brglez et al., "Throwing Darts and Needles under Four Configurations" (2018).

They are text, so that each keeps its printed precision. They are only ever compared with; nothing is computed from them
but the checks of the paper's own arithmetic.
"""

TABLE_1 = "1.29904 3.29904 3.14873 3.14204 3.14138 3.14130"
TABLE_2 = "3.1333333 3.1414225 3.1415874"
FIGURE_2_TERMS = "1 1 2 3 3 3 5 6 5 7 7 8 9 9 10 11"
FIGURE_2_ERRORS = (
    "0.133 0.0333 0.00142 -0.000413 -1.26e-05 -2.61e-06 -3.55e-07 -4.68e-08 -4.54e-09 -4.27e-10 -2.71e-11 -1.03e-12 "
    "-2.48e-13 -4.80e-14 1.33e-15 0e-18"
)
EQUATION_10 = "0.2511 0.09977"
TERMS_FOR_ONE_DIGIT_IN_THE_TEXT = "2"
TABLE_4 = {"darts": "2.69", "needles1": "5.63", "needles2": "0.4658", "needles3": "0.01578"}
T95_IN_THE_ABSTRACT = "9.008e11"

FIGURE_7_SEEDS = (1066, 1215, 1492)
FIGURE_7 = {  # (solver, k, throws): S(%) for each seed
    ("darts", 1, 4304): "91 96 94",
    ("needles1", 1, 9008): "95 97 96",
    ("needles2", 1, 745): "93 97 98",
    ("needles3", 1, 25): "87 92 91",
    ("needles2", 2, 74528): "95 98 95",
    ("needles3", 2, 2525): "95 96 94",
}

FIGURE_8_CAPS = "9 14 219 219 452 452"  # for darts at k = 1 to 6
FIGURE_8_VARIANCE = "2.69"  # in the limit, 4*round(16*2.69*10^(2*k), 0)

TABLE_5 = {  # throws, misses and ratio, for k = 1 to 6
    "darts": ("9 2 28/9", "14 3 22/7", "219 47 688/219", "219 47 688/219", "452 97 355/113", "452 97 355/113"),
    "needles1": ("11 4 22/7", "11 4 22/7", "333 121 333/106", "344 125 688/219", "355 129 355/113", "355 129 355/113"),
    "needles2": ("22 1 22/7", "22 1 22/7", "111 5 333/106", "244 11 355/113", "355 16 355/113", "355 16 355/113"),
    "needles3": ("1 0", "191 1", "246 1", "273 1", "275 1", "2749 10"),
}

FIGURE_10_WITHIN_5E6 = {"darts": "2", "needles1": "1", "needles2": "4", "needles3": "16"}

FIGURE_11 = {  # (criterion, seed): what the text reports
    ("fptC", 2624): {"throws": "10573"},
    ("fptC", 117691204): {"throws": "3654750"},
    ("fptC", 892288677): {"throws": "452"},
    ("fptC", 324900668): {"throws": "10000000", "censored": "1"},
    ("fptC", 734048780): {"throws": "10000000", "censored": "1"},
    ("fptR", 2624): {"throws": "2712", "restarts": "5", "last_seed": "783967185"},
    ("fptR", 783967185): {"throws": "452"},
}

TABLE_6_CENSORED = {"darts": "2", "needles1": "1", "needles2": "0", "needles3": "1"}
TABLE_6 = {  # median, mean, sd, SE, cVar, max/mean, min, max
    ("darts", "fptC", "throws"): "8457 116606.8 511430.0 51662 4.39 31.3 452 3654750",
    ("darts", "fptR", "throws"): "6328 10174.5 10037.7 1004 0.99 5.86 452 59664",
    ("darts", "fptR", "restarts"): "13 21.5 22.2 2.2 1.03 6.09 0 131",
    ("needles1", "fptC", "throws"): "9896 63991.2 164914.5 16575 2.58 17.3 355 1105367",
    ("needles1", "fptR", "throws"): "4615 6986.4 6546.2 654 0.94 4.3 355 29820",
    ("needles1", "fptR", "restarts"): "12 18.7 18.4 1.8 0.99 4.4 0 83",
    ("needles2", "fptC", "throws"): "2707 37552.7 159768.1 15977 4.26 32.4 355 1215393",
    ("needles2", "fptR", "throws"): "2130 3230.5 3281.1 328 1.02 6.7 355 21655",
    ("needles2", "fptR", "restarts"): "5 8.1 9.2 0.9 1.14 7.4 0 60",
    ("needles3", "fptC", "throws"): "1375 124649.4 843521.1 84777 6.77 66.1 275 8240547",
    ("needles3", "fptR", "throws"): "550 693.0 572.4 57 0.83 4.4 275 3025",
    ("needles3", "fptR", "restarts"): "1 1.5 2.1 0.2 1.37 6.6 0 10",
}
CHANCE_THAT_MAX_IS_UNDER_TEN_MEANS = "0.99995"

TABLE_7 = {  # mean and sd of the lowest, middle and highest replicate, and of all runs
    "darts": "8565.4 7142.2 9419.7 9256.7 10454.8 10147.9 9445.2 9265.0",
    "needles1": "6897.7 7272.2 8271.5 8719.2 9205.2 9279.3 8199.2 7998.6",
    "needles2": "2815.2 2569.0 3273.1 3060.3 4132.2 4022.5 3338.9 3191.9",
    "needles3": "739.8 518.1 767.3 584.1 847.0 550.9 784.8 587.7",
}
MEANS_FOR_K_3_TO_5 = {
    "darts": "3358.1 2283.4 9445.2",
    "needles1": "7292.1 4705.3 8199.2",
    "needles2": "631.3 1766.1 3338.9",
    "needles3": "667.8 743.1 784.8",
}

TABLE_10 = {  # π × 10⁵: the mean and interval of darts, those of needles3, their difference, and the paired p-value
    10: "308400.000 297503.8 319296.2 314069.026 313307.5 314830.6 -5669.03 0.30558",
    100: "312960.000 309979.3 315940.7 314283.994 313996.7 314571.3 -1323.99 0.38240",
    1000: "313648.000 312588.8 314707.2 314122.606 314038.1 314207.1 -474.61 0.37761",
    10_000: "314161.600 313803.2 314520.0 314155.048 314128.6 314181.5 6.55 0.97122",
    100_000: "314106.760 314011.0 314202.5 314155.082 314146.4 314163.7 -48.32 0.32102",
}

TABLE_11 = {"darts": "9445.1 279.4", "needles1": "8199.2 241.2", "needles2": "3338.9 96.2", "needles3": "587.7 17.7"}
NEEDLES3_MEAN_IN_THE_ABSTRACT = "748.8"
