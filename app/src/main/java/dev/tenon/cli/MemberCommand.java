package dev.tenon.cli;

import dev.tenon.jet.ClusterMember;
import dev.tenon.jet.Endpoint;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.apache.commons.cli.Options;

/** {@code tenon member}. */
final class MemberCommand implements Command {
    private static final int WATCH_MILLIS = 200;

    @Override
    public String syntax() {
        return "member";
    }

    @Override
    public String description() {
        return "Starts a cluster member, until Ctrl+C. It has no authentication: whoever reaches its port can run graphs as you.";
    }

    @Override
    public void addOptions(Options options) {
        options.addOption(
                Arguments.option("bind", "HOST", "The address to listen on; by default " + Endpoint.LOOPBACK + "."));
        options.addOption(Arguments.option("port", "PORT", "By default " + Endpoint.DEFAULT_PORT + "."));
        options.addOption(Arguments.option("join", "HOST:PORT", "Members to join, separated by commas."));
        EngineOptions.add(options);
    }

    @Override
    public int execute(Arguments arguments, Console console) {
        Endpoint own = Endpoint.parse(arguments.text("bind", Endpoint.LOOPBACK) + ":"
                + arguments.number("port", 1, 65_535, Endpoint.DEFAULT_PORT));
        List<Endpoint> peers = arguments.texts("join").stream()
                .flatMap(Pattern.compile(",")::splitAsStream)
                .map(Endpoint::parse)
                .toList();
        ClusterMember member = ClusterMember.start(own, peers, EngineOptions.of(arguments, console));
        Runtime.getRuntime().addShutdownHook(new Thread(member::close));
        for (int size = 0;
                !Thread.currentThread().isInterrupted();
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(WATCH_MILLIS))) {
            if (size != member.clusterSize()) {
                size = member.clusterSize();
                console.message("Listening on " + member.address() + "; the cluster has " + size
                        + (size == 1 ? " member." : " members."));
            }
        }
        return Exit.DONE;
    }
}
