#include "model/editing/text_diff.h"
#include "tests/support/sandbox.h"

#include <random>

namespace skein::test {

class TextMergeTest : public QObject {
    Q_OBJECT

private slots:
    void hunksTurnOneTextIntoTheOther()
    {
        std::mt19937 chance(1);
        for (int round = 0; round < 3000; ++round) {
            std::array<QStringList, 2> sides;
            for (QStringList& side : sides) {
                for (auto left = chance() % 9; left > 0; --left)
                    side << QString::number(chance() % 3);
            }
            QStringList rebuilt;
            qsizetype done = 0;
            for (const Hunk& hunk : hunksBetween(sides[0], sides[1])) {
                rebuilt << sides[0].mid(done, hunk.begin - done)
                        << sides[1].mid(hunk.otherBegin, hunk.otherEnd - hunk.otherBegin);
                done = hunk.end;
            }
            QCOMPARE(rebuilt + sides[0].mid(done), sides[1]);
        }
    }

    void differentParagraphsMerge()
    {
        const auto merged = [](const char* mine, const char* theirs) {
            return mergeParagraphs("a\nb\nc", mine, theirs).value_or("clash");
        };
        QCOMPARE(merged("A\nb\nc", "a\nB\nc"), "A\nB\nc");
        QCOMPARE(merged("A\nB\nc", "a\nB\nC"), "A\nB\nC");
        QCOMPARE(merged("new\na\nb\nc", "a\nb"), "new\na\nb");
        QCOMPARE(merged("a\nB\nc", "a\nX\nc"), "clash");
        QCOMPARE(merged("a\nc", "a\nX\nc"), "clash");
        QCOMPARE(merged("a\nb\nc\nmine", "a\nb\nc\ntheirs"), "clash");
    }

    void onlyWhatBothChangedIsSettled()
    {
        const SettleParagraphs both = [](const QStringList& mine, const QStringList& theirs) {
            return QStringList{mine.join(u'+') + u'|' + theirs.join(u'+')};
        };
        QCOMPARE(mergeParagraphs("a\nb\nc", "A\nB\nc", "a\nX\nc\nd", both), "A\nB|X\nc\nd");
        QCOMPARE(mergeParagraphs("a\nb\nc", "a\nc", "a\nX\nc", both), "a\n|X\nc");
        QCOMPARE(settleDifferences("a\nb\nc", "a\nX\nY\nc", both), "a\nb|X+Y\nc");
    }

    void wordsAreComparedOneByOne()
    {
        const auto [before, after] = compareWords("She paid him twice.", "She never paid her.");
        const auto marked = [](const std::vector<TextRun>& runs) {
            QString text;
            for (const TextRun& run : runs)
                text += run.differs ? u'[' + run.text + u']' : run.text;
            return text.remove("][");
        };
        QCOMPARE(marked(before), "She paid [him twice].");
        QCOMPARE(marked(after), "She [never ]paid [her].");
    }
};

SKEIN_TEST(TextMergeTest)

} // namespace skein::test

#include "text_merge_test.moc"
