base: logofix
disputes: vote
