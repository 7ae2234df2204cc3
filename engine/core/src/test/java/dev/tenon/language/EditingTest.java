package dev.tenon.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tenon.language.compiler.Compiler;
import dev.tenon.language.editing.Editing;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class EditingTest {
    /** The code as it would be after each completion at the bar. */
    private static List<String> completed(String marked) {
        String code = marked.replace("|", "");
        return completions(marked).stream()
                .map(each -> code.substring(0, each.replaces().start())
                        + each.text()
                        + code.substring(each.replaces().end()))
                .toList();
    }

    private static List<Editing.Completion> completions(String marked) {
        return Editing.completions(marked.replace("|", ""), Trial.map(), marked.indexOf('|'));
    }

    @Test
    void fieldsAreOfferedWithTheirTypesInHalfTypedCode() {
        assertThat(completions("function transform() { $out[0].x = left($in[0].a|"))
                .extracting(Editing.Completion::label, Editing.Completion::detail)
                .containsExactly(tuple("amount", "decimal(12,2)"));
        assertThat(completions("//#PseudoRust\nfn transform() -> OutPort {\n output.x = input.in_0.|\n ALL }"))
                .hasSize(Trial.ORDER.size());
        assertThat(completed("function transform() { $in[0].sh| }"))
                .containsExactly("function transform() { $in[0][\"Ship To\"] }");
        assertThat(completed("function transform() { $in[0][\"Ship |\"] }"))
                .containsExactly("function transform() { $in[0][\"Ship To\"] }");
        assertThat(completed("function integer transform() { $wei| }"))
                .containsExactly("function integer transform() { $in.0.weight }");
    }

    @Test
    void methodsFollowTheTypeOfTheirReceiver() {
        assertThat(completions("function transform() { const n = $in[0].name; n.to| }"))
                .extracting(Editing.Completion::label)
                .contains("toUpperCase")
                .doesNotContain("toFixed");
        assertThat(completions("function transform() { $in[0].amount.to| }"))
                .extracting(Editing.Completion::label)
                .contains("toFixed")
                .doesNotContain("toUpperCase");
        assertThat(completed("Math.P|")).containsExactly("Math.pow(", "Math.PI");
    }

    @Test
    void namesInScopeAreOfferedButNothingInComments() {
        assertThat(completions("let tally = 1.5\nfunction transform() { { let tab = 1 } let tag = 'a'\n ta| }"))
                .extracting(Editing.Completion::label)
                .containsExactly("tally", "tag", "tan");
        assertThat(completions("// ta|")).isEmpty();
    }

    @Test
    void tokensAreColouredByTheirRole() {
        String code = "let a = $in[0].id.toFixed(2) + 'x' // c";
        assertThat(Editing.highlights(code).stream()
                        .filter(each -> each.kind() != Editing.Highlight.Kind.OPERATOR)
                        .map(each -> code.substring(each.start(), each.end()) + " " + each.kind()))
                .containsExactly(
                        "let KEYWORD",
                        "a NAME",
                        "$in PORT",
                        "0 PORT",
                        "id FIELD",
                        "toFixed FUNCTION",
                        "2 NUMBER",
                        "'x' STRING",
                        "// c COMMENT");
    }

    @Test
    void assignmentsAndReferencesHaveExactSpans() {
        String code =
                "function transform() {\n  $out[0].x = ($in[0].ID + 1) * $in[0][\"Ship To\"].length;\n  if (true) $out[0].y = 1\n  return ALL\n}";
        Program program = Compiler.compile(code, Trial.map());
        Function<Span, String> text = span -> code.substring(span.start(), span.end());
        assertThat(program.fieldReferences())
                .extracting(FieldReference::name, each -> text.apply(each.span()))
                .containsExactly(
                        tuple("x", "$out[0].x"),
                        tuple("id", "$in[0].ID"),
                        tuple("Ship To", "$in[0][\"Ship To\"]"),
                        tuple("y", "$out[0].y"));
        assertThat(program.assignments())
                .extracting(each -> text.apply(each.value()), each -> text.apply(each.statement()))
                .containsExactly(tuple(
                        "($in[0].ID + 1) * $in[0][\"Ship To\"].length",
                        "$out[0].x = ($in[0].ID + 1) * $in[0][\"Ship To\"].length;"));
    }
}
