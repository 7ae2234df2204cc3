package dev.tenon.builtin.code;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.SettingException;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Batch;
import dev.tenon.language.Contract;
import dev.tenon.language.Environment;
import dev.tenon.language.Output;
import dev.tenon.language.Program;
import java.util.BitSet;
import java.util.stream.IntStream;

/** What the components of this package share when they are bound. */
final class CodeSettings {
    private CodeSettings() {}

    static void emit(OperatorContext context, Batch[] byPort) {
        for (int port = 0; port < byPort.length; port++) {
            context.emit(port, byPort[port]);
        }
    }

    static Attribute code(String name, String help) {
        return Attribute.of(name, "Code", Attribute.Kind.CODE, help);
    }

    static Attribute file(String name, Attribute code) {
        return Attribute.of(
                        name,
                        "Code file",
                        Attribute.Kind.INPUT_FILE,
                        "A file with the code, used when " + code.name() + " is empty.")
                .fileOf(code)
                .advanced();
    }

    /** Code that reads the node's inputs and writes any of its outputs. */
    static Environment environment(Binder binder, Contract contract) {
        return Environment.of(
                contract,
                binder.inputs(),
                IntStream.range(0, Math.max(1, binder.outputCount()))
                        .mapToObj(port -> Output.declaredOrInferred(
                                binder.declaredOutput(port).orElse(null)))
                        .toList());
    }

    static Program compile(Binder binder, Attribute code, Attribute file, Environment environment) {
        return Transforms.compile(binder, code, file, environment)
                .orElseThrow(() -> new SettingException(code, "a value is needed. " + code.help()));
    }

    /** Gives the binding the program's outputs, and asks only for the fields that it or the key reads. */
    static Binding complete(Binding binding, Binder binder, Program program, BitSet keyFields) {
        for (int port = 0; port < Math.max(1, binder.outputCount()); port++) {
            int number = port;
            program.output(port).ifPresent(schema -> binding.output(number, schema));
        }
        return binding.uses((input, wanted) -> {
            BitSet fields = program.fieldsRead(input);
            fields.or(keyFields);
            return fields;
        });
    }
}
