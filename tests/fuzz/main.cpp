// A mutation fuzzer for every parser. README.md beside it says how to run it and how to add one.

#include "storage/io/file_system.h"
#include "tests/fuzz/coverage.h"
#include "tests/fuzz/mutator.h"
#include "tests/fuzz/targets.h"

#include <QCommandLineParser>
#include <QCoreApplication>
#include <QDirIterator>
#include <QTemporaryDir>

#include <climits>
#include <csignal>
#include <cstring>
#include <sys/time.h>
#include <unistd.h>

namespace skein::fuzz {
namespace {

/// One file or one directory.
struct Input {
    QString name;
    QMap<QString, QByteArray> files; // by their paths, which start with the name
};

Input inputAt(const QString& path)
{
    Input input{fileNameOf(path), {}};
    if (QFileInfo(path).isFile())
        input.files[input.name] = bytesAt(path);
    for (QDirIterator found(path, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); found.hasNext();) {
        const QString file = found.next();
        input.files[input.name + file.mid(path.size())] = bytesAt(file);
    }
    return input;
}

std::vector<Input> seedsOf(const Target& target)
{
    std::vector<Input> seeds;
    const auto entries = [](const QString& path) {
        return QDir(path).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name);
    };
    for (const QFileInfo& seed : entries(QStringLiteral(SKEIN_FUZZ_SEEDS "/") + target.name))
        seeds.push_back(inputAt(seed.filePath()));
    for (const QFileInfo& release : entries(SKEIN_FUZZ_SEEDS "/../../kept")) {
        if (const QString store = release.filePath() + u'/' + target.name + "/store"; QFile::exists(store))
            seeds.push_back(inputAt(store));
    }
    return seeds;
}

class Fuzzer {
public:
    Fuzzer(const Target& target, const QString& directory)
        : m_target(target), m_directory(directory + u'/' + target.name)
    {
    }

    /// The input stays in "input" if the program ends meanwhile.
    bool run(const Input& input)
    {
        QDir(m_directory).removeRecursively();
        for (const auto& [path, bytes] : input.files.toStdMap()) {
            putBytesAt(m_directory + "/input/" + path, bytes);
            // A store is written to, so it gets a copy.
            putBytesAt(m_directory + "/copy/" + path, bytes);
        }
        QDir(m_directory).mkdir("scratch");
        std::memset(branchCounts, 0, branchSlots);
        constexpr itimerval mostWork{{}, {20, 0}};
        constexpr unsigned longestWait = 300;
        setitimer(ITIMER_PROF, &mostWork, nullptr);
        alarm(longestWait);
        return m_target.run(m_directory + "/copy/" + input.name, m_directory + "/scratch");
    }

    void fuzz(unsigned seed, int mostRuns, int mostSeconds)
    {
        std::vector<Input> corpus = seedsOf(m_target);
        if (corpus.empty())
            qFatal("%s has no seeds.", m_target.name);
        for (const Input& input : corpus) {
            // One named "refused…" is an earlier finding.
            if (run(input) == input.name.startsWith(u"refused"))
                qFatal("The seed %s/%s is not taken as its name says.", m_target.name, qPrintable(input.name));
            tookNewBranch(m_seen.data());
        }
        Mutator mutator(seed);
        const size_t seedCount = corpus.size();
        const std::clock_t start = std::clock();
        int runs = 0;
        int accepted = 0;
        for (; runs < mostRuns && (std::clock() - start) / CLOCKS_PER_SEC < mostSeconds; ++runs) {
            Input input = corpus[mutator.below(mutator.below(4) == 0 ? seedCount : corpus.size())];
            const QString name = input.files.keys()[qsizetype(mutator.below(size_t(input.files.size())))];
            const auto& others = corpus[mutator.below(corpus.size())].files;
            mutator.mutate(input.files[name], others.value(name, others.last()));
            if (m_target.reseal && mutator.below(8) != 0)
                m_target.reseal(name, input.files[name]);
            const bool isAccepted = run(input);
            accepted += isAccepted;
            // Most refused inputs stay refused whatever else is changed, so few are worth building on.
            if (tookNewBranch(m_seen.data()) && (isAccepted || mutator.below(4) == 0))
                corpus.push_back(std::move(input));
        }
        std::printf("%s: %d inputs, %d accepted, %td branches\n", m_target.name, runs, accepted,
                    std::ranges::count_if(m_seen, std::identity()));
        std::fflush(stdout);
        QDir(m_directory).removeRecursively();
    }

private:
    const Target& m_target;
    QString m_directory;
    std::vector<unsigned char> m_seen = std::vector<unsigned char>(branchSlots);
};

} // namespace
} // namespace skein::fuzz

int main(int argc, char** argv)
{
    using namespace skein::fuzz;
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addPositionalArgument("TARGET", "Directories of tests/fuzz/seeds; all by default.", "[TARGET...]");
    parser.addOption({"seconds", "Processor time for each target.", "N", "60"});
    parser.addOption({"runs", "Inputs for each target.", "N", QString::number(INT_MAX)});
    parser.addOption({"seed", "Of the mutations.", "N", "1"});
    parser.addOption({"replay", "Run this file or directory, and nothing else.", "PATH"});
    parser.process(application);
    for (const int signal : {SIGPROF, SIGALRM})
        std::signal(signal, [](int) { std::abort(); });

    // In memory where possible, since every write to a store is synced.
    const QTemporaryDir work((QFileInfo("/dev/shm").isWritable() ? "/dev/shm" : QDir::tempPath()) + "/skein-fuzz-");
    std::printf("An input that fails or hangs is left in %s/TARGET/input.\n", qPrintable(work.path()));
    std::fflush(stdout);
    QStringList unknown = parser.positionalArguments();
    for (const Target& target : allTargets()) {
        if (!parser.positionalArguments().isEmpty() && unknown.removeAll(QLatin1String(target.name)) == 0)
            continue;
        Fuzzer fuzzer(target, work.path());
        if (parser.isSet("replay"))
            std::puts(fuzzer.run(inputAt(QDir::cleanPath(parser.value("replay")))) ? "Accepted." : "Refused.");
        else
            fuzzer.fuzz(parser.value("seed").toUInt(), parser.value("runs").toInt(), parser.value("seconds").toInt());
    }
    if (!unknown.isEmpty())
        std::fprintf(stderr, "There is no target called %s.\n", qPrintable(unknown.first()));
    return unknown.isEmpty() ? 0 : 2;
}
