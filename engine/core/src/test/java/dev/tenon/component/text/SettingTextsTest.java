package dev.tenon.component.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.component.text.Conditions.Constant;
import dev.tenon.component.text.Conditions.Operator;
import dev.tenon.component.text.Conditions.Reference;
import dev.tenon.component.text.Conditions.Row;
import dev.tenon.component.text.Conditions.Texts;
import dev.tenon.data.Schema;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingTextsTest {
    private static final List<String> NAMES = List.of(
            "qty",
            "Unit Price",
            "in",
            "out",
            "2024",
            "a;b:c=d#e",
            "say \"x\" \\",
            "F V",
            "Größe",
            "x (a)",
            " id ",
            "a.b");

    @TempDir
    Path folder;

    @Test
    void anyNameSurvivesBeingWrittenAndRead() {
        for (String name : NAMES) {
            FieldSelection selection = new FieldSelection(
                    List.of(FieldSelection.Item.of(name), new FieldSelection.Item(name + "2", name)));
            assertThat(FieldSelection.parse(selection.text())).isEqualTo(selection);
            Stacking stacking = new Stacking(List.of(new Stacking.Pair(name + "2", 3, name)));
            assertThat(Stacking.parse(stacking.text())).isEqualTo(stacking);
            Formulas formulas = new Formulas(List.of(new Formulas.Line(name, " 1 + "), new Formulas.Line(name, "")));
            assertThat(Formulas.parse(formulas.text())).contains(formulas);
            Conditions conditions = new Conditions(
                    false,
                    List.of(
                            new Row(new Reference(0, name), Operator.CONTAINS, new Constant(name + " && $1", true)),
                            new Row(new Reference(0, name), Operator.AT_MOST, new Reference(1, name)),
                            new Row(new Reference(0, name), Operator.NOT_AMONG, new Texts(List.of(name, "b")))));
            assertThat(Conditions.parse(conditions.text(false))).contains(conditions);
            assertThat(Conditions.parse(conditions.text(true))).contains(conditions);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$a > 1 && $b > 1 || $c > 1",
                "($a > 1)",
                "$a + 1 > 2",
                "1 < $a",
                "$a = 1",
                "$a > 1 &&",
                "$a > 1 // why",
                "$a == V",
                "$a > 1e3",
                "$in[0].a.b == 1",
                "$in == 1",
                "$out.a == 1",
                "[1].includes($a)",
                "$a == ['x']",
                "$a == \"open",
                "$a.includes($b, $c)",
                "$0 == 1"
            })
    void conditionsThatRowsCannotShowStayText(String code) {
        assertThat(Conditions.parse(code)).isEmpty();
    }

    @Test
    void formulasWithCommentsStayTextButCanBeRenamed() {
        String text = "// $a\n$a = $a + \"$a\" + $ab + $\"a\"";
        assertThat(Formulas.parse(text)).isEmpty();
        assertThat(Formulas.renamed(text, "a", "x y"))
                .isEqualTo("// $a\n$\"x y\" = $\"x y\" + \"$a\" + $ab + $\"x y\"");
    }

    /** Row 3 has only nulls, and row 4 a text of spaces. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            text   | EQUALS     | Hull       | 1
            text   | DIFFERS    | Hull       | 234
            text   | CONTAINS   | ull        | 12
            text   | LACKS      | H          | 234
            text   | STARTS     | S          | 2
            text   | ENDS       | ll         | 12
            text   | AMONG      | Hull       | 1
            text   | NOT_AMONG  | Hull       | 234
            text   | BLANK      |            | 34
            text   | NOT_BLANK  |            | 12
            amount | EQUALS     | 001.5      | 1
            amount | LESS       | -1         | 2
            amount | AT_LEAST   | +0         | 14
            amount | NULL       |            | 3
            day    | MORE       | 2025-01-31 | 2
            day    | AT_MOST    | 2025-01-31 | 14
            day    | NOT_NULL   |            | 124
            at     | LESS       | 12:00      | 14
            paid   | EQUALS     | TRUE       | 1
            """)
    void eachOperatorKeepsTheRowsThatItsLabelSays(String field, Operator operator, String typed, String ids) {
        Job job = filter(field, operator, typed);
        job.run();
        assertThat(job.rows("F").stream().map(row -> row.substring(0, 1)).collect(Collectors.joining()))
                .isEqualTo(ids);
    }

    @ParameterizedTest
    @CsvSource({"amount,'1,5'", "amount,''", "day,yesterday", "paid,yes"})
    void aValueThatDoesNotSuitItsFieldIsRefused(String field, String typed) {
        assertThat(filter(field, Operator.EQUALS, typed).plan().isRunnable()).isFalse();
    }

    private Job filter(String field, Operator operator, String typed) {
        Schema schema = Job.schema("id:integer text amount:decimal(5,2) day:date at:time paid:boolean");
        Conditions.Operand value = !operator.takesValue()
                ? null
                : operator.takesList()
                        ? new Texts(List.of(typed, "York"))
                        : Constant.of(typed, schema.field(schema.indexOf(field)).type());
        Conditions conditions = new Conditions(true, List.of(new Row(new Reference(0, field), operator, value)));
        assertThat(Conditions.parse(conditions.text(false))).contains(conditions);
        return new Job(folder)
                .read(
                        "R",
                        "id,text,amount,day,at,paid\n1,Hull,1.50,2025-01-31,09:00,true\n2,Solihull,-2,2025-02-01,13:00,false\n3,,,,,\n4,\"  \",0,2024-01-01,00:00,false\n")
                .node("F", "FILTER", "filterExpression", conditions.text(false))
                .edge("R", "F")
                .declare("R", schema)
                .write("F");
    }
}
