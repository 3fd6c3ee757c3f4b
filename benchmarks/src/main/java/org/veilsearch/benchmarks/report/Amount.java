package org.veilsearch.benchmarks.report;

import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** A number, and half the width of its 95% confidence interval. The errors of two amounts count as independent. */
record Amount(double value, double error) {
    static Amount exactly(double value) {
        return new Amount(value, 0);
    }

    static Amount meanOf(double... samples) {
        int count = samples.length;
        double quantile = count < 2 ? 0 : new TDistribution(count - 1.0).inverseCumulativeProbability(0.975);
        return new Amount(StatUtils.mean(samples), quantile * Math.sqrt(StatUtils.variance(samples) / count));
    }

    Amount plus(Amount other) {
        return new Amount(value + other.value, Math.hypot(error, other.error));
    }

    Amount times(double factor) {
        return new Amount(value * factor, error * Math.abs(factor));
    }

    Amount times(Amount other) {
        return new Amount(value * other.value, Math.hypot(error * other.value, other.error * value));
    }

    Amount over(Amount other) {
        return times(new Amount(1 / other.value, other.error / (other.value * other.value)));
    }
}
