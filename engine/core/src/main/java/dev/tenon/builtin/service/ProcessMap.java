package dev.tenon.builtin.service;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Passes records through a program. */
public final class ProcessMap implements Component {
    private static final Attribute COMMAND = Attribute.of(
                    "command",
                    "Command",
                    Attribute.Kind.TEXT,
                    "The program and its arguments, such as python3 score.py. No shell takes part; quotes keep spaces, and a parameter's value is never split.")
            .required()
            .with(Attribute.Trait.COMMAND_LINE);
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*+\"|'[^']*+'|[^\\s\"'])++");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*+)\"|'([^']*+)'");

    private static final Declaration DECLARATION = Declaration.of(
                    "PROCESS_MAP",
                    "Program",
                    Declaration.Group.SHAPE,
                    "Writes each row as a JSON line to a program, and reads any number of JSON lines back. They have the fields of the output's metadata, else the input's."
                            + " It runs only with --allow-programs or your consent.")
            .inputs(Port.required("in"))
            .outputs(Port.required("out"))
            .attributes(COMMAND)
            .words("python", "script", "command", "external", "execute", "pipe")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        String written = binder.settings().unexpanded(COMMAND);
        if (!WORD.matcher(written).replaceAll("").isBlank()) {
            throw new SettingException(COMMAND, "a quote is not closed");
        }
        List<String> command = WORD.matcher(written)
                .results()
                .map(word -> QUOTED.matcher(word.group())
                        .replaceAll(part -> Matcher.quoteReplacement(requireNonNullElse(part.group(1), part.group(2)))))
                .map(binder.project()::expand)
                .toList();
        ProcessOperator.Job job = new ProcessOperator.Job(
                command,
                binder.project().folder(),
                binder.input(0),
                binder.declaredOutput(0).orElse(binder.input(0)),
                binder.isEndless(0));
        return Binding.of(context -> new ProcessOperator(job, context))
                .output(0, job.output())
                .reaches(Binding.Reach.PROGRAM);
    }

    @Override
    public String summary(Settings settings) {
        return settings.unexpanded(COMMAND);
    }
}
