package dev.tenon.builtin.db.sql;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits a script into statements, at each semicolon outside quotes, comments and the bodies of routines. A line
 * {@code DELIMITER //} or {@code SET TERM ^ ;} names another end, as in the databases' own programs.
 */
public final class SqlScript {
    /** @param line where it starts in the script, from 1 */
    public record Statement(SqlText text, int line) {}

    private static final Pattern OTHER_END =
            Pattern.compile("(?i)delimiter[ \\t]+(\\S+)|set\\s+term\\s+([^\\s;]+|;)\\s*(?:;|\\S+)");
    private static final Set<String> ROUTINES = Set.of("trigger", "procedure", "function", "event", "block");

    /** Blocks that {@code end} closes although no {@code begin} or {@code case} opened them. */
    private static final Set<String> LOOPS = Set.of("if", "loop", "while", "repeat", "for");

    private final String script;
    private final SqlSyntax syntax;
    private final List<Statement> statements = new ArrayList<>();
    private List<SqlToken> current = new ArrayList<>();
    private String end = ";";
    private int line = 1;
    private int lineCountedTo;
    private int depth;
    private boolean routine;
    private boolean awaitsBody;
    private String previous = "";

    private SqlScript(String script, SqlSyntax syntax) {
        this.script = script;
        this.syntax = syntax;
    }

    public static List<Statement> split(String script, SqlSyntax syntax) {
        SqlScript splitting = new SqlScript(script, syntax);
        int passedTo = 0;
        for (SqlToken token : syntax.tokens(script, false)) {
            passedTo = token.offset() < passedTo ? passedTo : splitting.take(token);
        }
        splitting.endStatement();
        return splitting.statements;
    }

    /** Gives the offset from which tokens count again. */
    private int take(SqlToken token) {
        if (current.isEmpty() && token.kind() == SqlToken.Kind.BLANK) {
            return 0;
        }
        Matcher otherEnd = OTHER_END.matcher(script).region(token.offset(), script.length());
        if (current.isEmpty() && otherEnd.lookingAt()) {
            end = requireNonNullElse(otherEnd.group(1), otherEnd.group(2));
            return otherEnd.end();
        }
        boolean code = token.kind() == SqlToken.Kind.SYMBOL || token.kind() == SqlToken.Kind.WORD;
        if (code && script.startsWith(end, token.offset()) && (!end.equals(";") || (depth <= 0 && !awaitsBody))) {
            endStatement();
            return token.offset() + end.length();
        }
        // A word may hold dollar signs, so END$$ is one token.
        if (token.kind() == SqlToken.Kind.WORD
                && end.startsWith("$")
                && token.text().endsWith(end)) {
            current.add(new SqlToken(
                    token.kind(), token.text().substring(0, token.text().length() - end.length()), token.offset()));
            endStatement();
            return 0;
        }
        current.add(token);
        if (token.kind() != SqlToken.Kind.BLANK) {
            followBlocks(token.key());
            previous = token.key();
        }
        return 0;
    }

    private void followBlocks(String key) {
        String verb = current.get(0).key();
        if (!routine
                && ROUTINES.contains(key)
                && Set.of("create", "recreate", "alter", "execute").contains(verb)
                && !previous.equals(".")) {
            routine = current.stream()
                            .noneMatch(token ->
                                    token.key().equals("table") || token.key().equals("view"))
                    && !(verb.equals("execute") && key.equals("procedure"));
        } else if (routine && syntax == SqlSyntax.FIREBIRD && key.equals("declare") && depth == 0) {
            // Firebird declares variables, each with its semicolon, before the body begins.
            awaitsBody = true;
        } else if (routine && (key.equals("begin") || key.equals("case")) && !previous.equals("end")) {
            depth++;
            awaitsBody &= !key.equals("begin");
        } else if (routine && key.equals("end")) {
            depth--;
        } else if (routine && syntax == SqlSyntax.MARIADB && previous.equals("end") && LOOPS.contains(key)) {
            depth++;
        }
    }

    private void endStatement() {
        if (!current.isEmpty()) {
            for (; lineCountedTo < current.get(0).offset(); lineCountedTo++) {
                line += script.charAt(lineCountedTo) == '\n' ? 1 : 0;
            }
            statements.add(new Statement(new SqlText(current), line));
        }
        current = new ArrayList<>();
        depth = 0;
        routine = false;
        awaitsBody = false;
        previous = "";
    }
}
