package dev.tenon.builtin.join.match;

import dev.tenon.component.OperatorContext;
import dev.tenon.data.Batch;
import dev.tenon.data.TenonException;
import dev.tenon.data.key.Keys;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Counts what becomes of every row of a join, and fails the run if fewer masters match than {@code minMatchRate} asks.
 */
final class JoinLedger {
    private static final class Account {
        final long[] byMark = new long[LookupRows.DISCARDED + 1];
        long missedMasters;

        @Nullable
        MultiplyingKeys multipliers;

        @Nullable
        MissExplainer explainer;
    }

    private final JoinSpec spec;
    private final Account[] accounts;
    private long matched;
    private long unmatched;

    JoinLedger(JoinSpec spec, OperatorContext context) {
        this.spec = spec;
        this.accounts = new Account[spec.lookups().size()];
        for (int k = 0; k < accounts.length; k++) {
            accounts[k] = new Account();
            if (context.explains() && !spec.lookup(k).masterKey().parts().isEmpty()) {
                accounts[k].multipliers = new MultiplyingKeys(spec.lookup(k).masterKey());
                accounts[k].explainer = new MissExplainer(spec, k, context);
            }
        }
    }

    void sawLookup(int k, Batch rows) {
        MissExplainer explainer = accounts[k].explainer;
        if (explainer != null) {
            explainer.sawLookup(rows);
        }
    }

    void countMasters(long found, long missed) {
        matched += found;
        unmatched += missed;
    }

    void countLookups(int k, byte mark, long rows) {
        accounts[k].byMark[mark] += rows;
    }

    void countLookups(int k, byte[] marks, int from, int to) {
        for (int row = from; row < to; row++) {
            accounts[k].byMark[marks[row]]++;
        }
    }

    void missed(int k, Batch master, int[] rows, int count) {
        accounts[k].missedMasters += count;
        MissExplainer explainer = accounts[k].explainer;
        if (explainer != null && count > 0) {
            explainer.missed(master, rows, count);
        }
    }

    /** Notes the masters from {@code start} up to {@code end} that have many matches. */
    void multiplied(int k, Batch master, int start, int end, IntToLongFunction matches) {
        MultiplyingKeys multipliers = accounts[k].multipliers;
        Keys keys = null;
        for (int row = start; multipliers != null && row < end; row++) {
            if (matches.applyAsLong(row) >= multipliers.threshold()) {
                keys = keys == null ? spec.lookup(k).masterKey().encode(master) : keys;
                multipliers.add(master, keys, row, matches.applyAsLong(row));
            }
        }
    }

    void requireMatchRate() {
        BigDecimal least = spec.minMatchRate();
        BigDecimal all = BigDecimal.valueOf(matched + unmatched);
        if (least != null && BigDecimal.valueOf(matched).compareTo(least.multiply(all)) < 0) {
            throw new TenonException("minMatchRate=\"" + least + "\" is broken: " + matched + " of " + all
                    + " masters matched, a rate of "
                    + BigDecimal.valueOf(matched)
                            .divide(all, Math.max(4, least.scale()), RoundingMode.DOWN)
                            .stripTrailingZeros()
                            .toPlainString());
        }
    }

    JoinReport report(boolean withReasons, long spilledBytes) {
        List<JoinReport.Lookup> lookups = new ArrayList<>();
        for (Account account : accounts) {
            long[] marks = account.byMark;
            lookups.add(new JoinReport.Lookup(
                    lookups.size() + 1,
                    LongStream.of(marks).sum(),
                    marks[LookupRows.USED],
                    marks[LookupRows.UNUSED],
                    marks[LookupRows.DISCARDED],
                    account.missedMasters,
                    account.multipliers == null ? List.of() : account.multipliers.report(),
                    account.explainer == null || !withReasons ? List.of() : account.explainer.report()));
        }
        return new JoinReport(matched, unmatched, lookups, spilledBytes);
    }
}
