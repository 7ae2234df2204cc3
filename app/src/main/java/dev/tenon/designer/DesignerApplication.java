package dev.tenon.designer;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.KeyPairs;
import dev.tenon.designer.edit.TransformText;
import dev.tenon.designer.model.Background;
import dev.tenon.designer.model.Preferences;
import dev.tenon.designer.shell.DesignerWindow;
import dev.tenon.designer.shell.Theme;
import dev.tenon.designer.ui.Icons;
import dev.tenon.designer.ui.SystemDialogs;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.language.Contract;
import dev.tenon.language.Editing;
import dev.tenon.language.Environment;
import dev.tenon.language.Output;
import dev.tenon.language.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.application.Application;
import javafx.stage.Stage;

/** The designer as JavaFX starts it. */
public final class DesignerApplication extends Application {
    private static final int WARM_UP_DELAY_MILLIS = 500;

    private final CompletableFuture<Preferences> preferences = CompletableFuture.supplyAsync(() -> {
        Icons.preload();
        return new Preferences(Preferences.defaultFolder());
    });

    @Override
    public void init() {
        Theme.loadFonts();
    }

    @Override
    public void start(Stage stage) {
        List<Path> graphs = getParameters().getRaw().stream().map(Path::of).toList();
        DesignerWindow.show(stage, preferences.join(), new SystemDialogs(stage), graphs);
        Widgets.delayed(
                        WARM_UP_DELAY_MILLIS,
                        () -> Background.run(DesignerApplication::loadCompiler, loaded -> {}, message -> {}))
                .play();
    }

    /** Done while the user looks around, it makes the first preview quicker. */
    private static Program loadCompiler() {
        Schema schema = Schema.of("warm", List.of(Field.of("id", FieldType.INTEGER)));
        String code = TransformText.passingOn(List.of(schema), new KeyPairs(List.of()), false);
        Editing.highlights(code);
        return TransformText.of(code, Environment.of(Contract.MAP, List.of(schema), List.of(new Output.Inferred())))
                .program();
    }
}
