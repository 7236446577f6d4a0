package batch;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Scanner;

/**
 * Runs many edited copies of a program in one process, which saves starting Java for each.
 *
 * Usage: RunCopies FOLDER MAIN_CLASS. The folder is described in src/lab/repair/batch/host.rs.
 */
public class RunCopies {
    static final int MOST_OUTPUT = 1 << 20;
    static final int LONGEST_WAIT_MILLISECONDS = 2000;
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** The letter that says how the running copy ended. */
    static volatile char ending;

    /** It ends a copy. Being no Exception, it gets past the copy's own catch. */
    static class Leaving extends Error {
        final char letter;

        Leaving(char letter) {
            this.letter = letter;
        }
    }

    static class Screen extends ByteArrayOutputStream {
        @Override
        public void write(byte[] bytes, int start, int length) {
            if (size() > MOST_OUTPUT) throw new Leaving('S');
            super.write(bytes, start, length);
        }
    }

    /** The copies call this in place of System.exit. */
    public static void exit(int status) {
        throw new Leaving(status == 0 ? 'E' : 'F');
    }

    public static void main(String[] arguments) throws Exception {
        Path folder = Paths.get(arguments[0]);
        warmUp();
        takeFiles(folder, new Screen());
        for (String job : Files.readAllLines(folder.resolve("jobs"))) {
            String[] words = job.split(" ");
            Path result = folder.resolve("results").resolve(words[0] + "-" + words[1]);
            if (Files.exists(result)) continue;
            Files.write(result, new byte[] {'S'});
            String mainClass = words[0] + "." + arguments[1];
            Files.write(result, runJob(mainClass, folder.resolve(words[1]), Long.parseLong(words[2])));
        }
        Runtime.getRuntime().halt(0);
    }

    /** The first use of these takes longer than a copy may run. */
    static void warmUp() {
        Scanner scanner = new Scanner("1 2\n");
        scanner.hasNextInt();
        String text = String.format("%3d %s%n", scanner.nextInt(), scanner.nextLine());
        Arrays.stream(text.split("\\s+")).mapToInt(String::length).sum();
    }

    static byte[] runJob(String mainClass, Path given, long milliseconds) throws Exception {
        copyFolder(given.resolve("files"), Paths.get(""));
        String[] arguments = Files.readAllLines(given.resolve("arguments")).toArray(new String[0]);
        Screen screen = new Screen();
        screen.write('S');
        System.setIn(new ByteArrayInputStream(Files.readAllBytes(given.resolve("typed"))));
        System.setOut(new PrintStream(screen, true, "UTF-8"));
        System.setErr(System.out);

        // A loader of its own gives the copy fresh static fields.
        URL[] copies = {given.resolveSibling("classes").toUri().toURL()};
        Class<?> loaded = new URLClassLoader(copies).loadClass(mainClass);
        Method main = loaded.getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        ending = 'S';
        Thread thread = new Thread(() -> ending = run(main, arguments), "main");
        thread.start();
        waitOrStop(thread, milliseconds);

        takeFiles(given.resolve("files"), screen);
        byte[] result = screen.toByteArray();
        result[0] = (byte) ending;
        return result;
    }

    static char run(Method main, String[] arguments) {
        try {
            main.invoke(null, (Object) arguments);
            return 'E';
        } catch (InvocationTargetException thrown) {
            Throwable cause = thrown.getCause();
            if (cause instanceof Leaving) return ((Leaving) cause).letter;
            if (cause.getClass().getName().endsWith("ThreadDeath")) return 'S';
            System.out.println("Exception in thread \"main\" " + cause);
            return 'F';
        } catch (IllegalAccessException | LinkageError error) {
            return 'F';
        }
    }

    static void waitOrStop(Thread thread, long milliseconds) throws InterruptedException {
        long giveUpAt = System.currentTimeMillis() + LONGEST_WAIT_MILLISECONDS;
        while (thread.isAlive()) {
            long used = THREADS.getThreadCpuTime(thread.getId()) / 1_000_000;
            if (used > milliseconds || System.currentTimeMillis() > giveUpAt) stop(thread);
            thread.join(5);
        }
    }

    /** Since Java 20 no thread can be stopped. The process then ends, and is started again. */
    static void stop(Thread thread) throws InterruptedException {
        try {
            Thread.class.getMethod("stop").invoke(thread);
            thread.join(LONGEST_WAIT_MILLISECONDS);
        } catch (ReflectiveOperationException unsupported) {
            Runtime.getRuntime().halt(1);
        }
        if (thread.isAlive()) Runtime.getRuntime().halt(1);
    }

    static void copyFolder(Path from, Path to) throws IOException {
        for (File file : from.toFile().listFiles()) {
            Path target = to.resolve(file.getName());
            if (file.isDirectory()) {
                Files.createDirectories(target);
                copyFolder(file.toPath(), target);
            } else {
                Files.copy(file.toPath(), target, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    /** Empties the working folder, and shows the files that the copy wrote. */
    static void takeFiles(Path given, Screen screen) throws IOException {
        for (File file : new File(".").listFiles(File::isFile)) {
            boolean isWritten = !Files.exists(given.resolve(file.getName()));
            if (isWritten && screen.size() < MOST_OUTPUT) {
                screen.write('\n');
                screen.write(Files.readAllBytes(file.toPath()));
            }
            file.delete();
        }
    }
}
