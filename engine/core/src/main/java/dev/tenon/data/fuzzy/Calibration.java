package dev.tenon.data.fuzzy;

import java.util.List;

/**
 * Learns from the data at hand how far to trust a {@link Guess}, without any pair being known to be right.
 *
 * <p>Keys of the lookup are searched for as <em>strangers</em>, with their own entry hidden. Their best candidates are
 * wrong for certain, and show what a master without a partner looks like. The masters are a mix of such cases and of
 * true pairs. Where masters are much commoner than strangers, most of them must be true pairs.
 *
 * <p>The model says that the log of the odds of a true pair is a weighted sum {@code z} of the clues. Among masters and
 * strangers together, the odds of being a master are then proportional to {@code alone * (1 + exp(z))}, where
 * {@code alone} is the share of masters without a partner. The weights and that share are fitted to tell the two groups
 * apart. They start at values that suit usual names, and few rows move them little.
 */
public final class Calibration {
    /** For the clues in the order of {@link #clues}, and last for the log of {@code alone}. */
    private static final double[] USUAL = {-0.5, 8, 8, 0, -1, 1, 1, -0.7};

    /** How far each may be expected to stray from its usual value. */
    private static final double[] SPREAD = {2, 3, 3, 3, 2, 1, 0.5, 0.5};

    private static final int CLUES = USUAL.length - 1;
    private static final int ROUNDS = 40;

    /**
     * Real masters without a partner look somewhat more like true pairs than strangers do, so the model's figure is too
     * high. It is raised to this power, which lowers middling figures and hardly changes high ones.
     */
    private static final double CAUTION = 1.5;

    private final double[] weights = USUAL.clone();

    /** Takes the {@link Guess#clues} of some masters and some strangers. */
    public Calibration(List<float[]> masters, List<float[]> strangers) {
        for (int round = 0; round < ROUNDS && !masters.isEmpty() && !strangers.isEmpty(); round++) {
            improve(masters, strangers);
        }
    }

    /** Each is about 0 for a pair that is as likely right as wrong. */
    static float[] clues(Evidence best, float score, float lead) {
        return new float[] {
            1,
            score - 0.6f,
            lead - 0.15f,
            best.exchanged(),
            best.numbers(),
            best.exchanged() == 0 ? 1 : 0,
            (float) StrictMath.log1p(best.agreed()) - 2.5f
        };
    }

    /** How likely a candidate is the master's partner, from 0 to 1. */
    public double confidence(Guess guess, int rank) {
        return guess.isExact()
                ? 1
                : StrictMath.pow(
                        logistic(logOdds(guess.clues()))
                                * guess.candidates().get(rank).share(),
                        CAUTION);
    }

    /** Half a step of Fisher scoring; a whole one can overshoot. The last column of the system is the gradient. */
    private void improve(List<float[]> masters, List<float[]> strangers) {
        int size = weights.length;
        double[][] system = new double[size][size + 1];
        for (int i = 0; i < size; i++) {
            system[i][i] = 1 / (SPREAD[i] * SPREAD[i]);
            system[i][size] = (USUAL[i] - weights[i]) * system[i][i];
        }
        double balance = StrictMath.exp(weights[CLUES]) * masters.size() / strangers.size();
        masters.forEach(clues -> add(system, clues, 1, balance));
        strangers.forEach(clues -> add(system, clues, 0, balance));
        solve(system);
        for (int i = 0; i < size; i++) {
            weights[i] += system[i][size] / system[i][i] / 2;
        }
    }

    private void add(double[][] system, float[] clues, int isMaster, double balance) {
        double pairOdds = StrictMath.exp(logOdds(clues));
        double masterOdds = balance * (1 + pairOdds);
        double expected = masterOdds / (1 + masterOdds);
        double[] slopes = new double[weights.length];
        for (int i = 0; i < CLUES; i++) {
            slopes[i] = clues[i] * pairOdds / (1 + pairOdds);
        }
        slopes[CLUES] = 1;
        for (int i = 0; i < slopes.length; i++) {
            for (int j = 0; j < slopes.length; j++) {
                system[i][j] += slopes[i] * slopes[j] * expected * (1 - expected);
            }
            system[i][slopes.length] += slopes[i] * (isMaster - expected);
        }
    }

    /** Leaves only the diagonal and the last column. The matrix is positive definite, so no pivot is zero. */
    private static void solve(double[][] system) {
        for (int pivot = 0; pivot < system.length; pivot++) {
            for (int row = 0; row < system.length; row++) {
                double factor = row == pivot ? 0 : system[row][pivot] / system[pivot][pivot];
                for (int column = pivot; column <= system.length; column++) {
                    system[row][column] -= factor * system[pivot][column];
                }
            }
        }
    }

    private double logOdds(float[] clues) {
        double sum = 0;
        for (int i = 0; i < CLUES; i++) {
            sum += weights[i] * clues[i];
        }
        return Math.max(-30, Math.min(30, sum));
    }

    private static double logistic(double logOdds) {
        return 1 / (1 + StrictMath.exp(-logOdds));
    }
}
