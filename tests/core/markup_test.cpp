#include "model/story/writing/name_completion.h"
#include "tests/support/sandbox.h"

#include <random>

namespace skein::test {

namespace {

/// "kind target 'label' if condition; …", with a question mark before a computed target.
QString linksIn(const char* format, const std::string& text)
{
    static constexpr std::array kinds = {"choice", "jump", "embed", "detour", "back", "external"};
    const Markup markup = Markup::of(text, dialectOf(format));
    QStringList all;
    for (const Link& link : markup.links) {
        std::string line = kinds.at(size_t(link.kind));
        if (link.kind < LinkKind::Back)
            line += link.isComputed ? " ?" + std::string(link.target.in(text)) : ' ' + link.name;
        if (!link.label.empty() && link.label != link.name)
            line += " '" + link.label + '\'';
        if (link.guard >= 0)
            line += " if " + markup.conditionOf(link, text);
        all << toQString(line);
    }
    return all.join(u"; ");
}

QString variablesIn(const char* format, const std::string& text)
{
    QStringList all;
    for (const VariableUse& use : Markup::of(text, dialectOf(format)).variables)
        all << toQString(use.name.in(text)) + (use.isSet ? "=" : "");
    return all.join(u' ');
}

} // namespace

class MarkupTest : public QObject {
    Q_OBJECT

private slots:
    void links_data()
    {
        QTest::addColumn<QByteArray>("format");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("links");
        int number = 0;
        const auto row = [&](const char* format, const char* text, const char* links) {
            QTest::addRow("%s %d", format, ++number) << QByteArray(format) << QByteArray(text) << QString(links);
        };
        for (const char* format : {"Harlowe", "SugarCube", "Chapbook", "Snowman", ""}) {
            row(format, "[[A]] [[b|B]] [[c->C]] [[D<-d]] [[e|E][$x to $y[0]]]",
                "choice A; choice B 'b'; choice C 'c'; choice D 'd'; choice E 'e'");
            row(format, "<!-- [[A]]\n--> [[]] [[B\n]] [[half [[C]] [[web|https://example.invalid]]",
                "choice C; external 'web'");
            row(format, "[[Don't (ever) go]] <script>a = [[1, 2]]</script>", "choice Don't (ever) go");
        }
        row("Harlowe", "[[Up-> Tower]] `[[A]]`", "choice  Tower 'Up'");
        row("Harlowe", "(link: \"Haggle\")[(set: $c to 2)(goto: \"Stall\")] (Go-To: 'B')",
            "choice Stall 'Haggle'; jump B");
        row("Harlowe", R"((link-goto: "Slip", "Bob's \"Bar\"")(link-goto: "B")(display: "C"))",
            "choice Bob's \"Bar\" 'Slip'; choice B; embed C");
        row("Harlowe", "(if: $c > 1)[[[A]]] (else-if: $d's e)[[B]] (else:)[ [[C]] ] [[D]]",
            "choice A if $c > 1; choice B if not ($c > 1) and $d's e; choice C if not ($c > 1) and not ($d's e); "
            "choice D");
        row("Harlowe", "(unless: $a) + (link: 'x')[(goto: $next)] (link-undo: 'Back')",
            "choice ?$next 'x' if not $a; back 'Back'");
        row("Harlowe", "(goto: \"A\" + $b) (either: \"[[C]]\", \"d\") (if: [[E]]",
            "jump ?\"A\" + $b; choice C; choice E");
        row("SugarCube", "[[Stay -> A ]] [[Back|previous()]] [[Go|$room]] /* [[B]] */ /% [[C]] %/ {{{[[D]]}}}",
            "choice A 'Stay'; back 'Back'; choice ?$room 'Go'");
        row("SugarCube", "<<button \"Up\" \"A\">><</button>><<link [[it's|B]]>><</link>><<include C>><<goto [[D]]>>",
            "choice A 'Up'; choice B 'it's'; embed C; jump D");
        row("SugarCube",
            "<<link 'Run'>><<if $a or $b>><<if $c>><<goto \"A\">><</if>><<else>><<goto $x>><</if>><</link>><<goto "
            "'B'>>",
            "choice A 'Run' if ($a or $b) and $c; choice ?$x 'Run' if not ($a or $b); jump B");
        row("SugarCube", "[img[a.png][A]] <a data-passage=\"B &amp; C\">b</a> <<run Engine.play('D')>> <<back>>",
            "choice A; choice B & C 'b'; jump D; back");
        row("SugarCube", "<<set $grid to [[1, 2]]>><<textbox \"$n\" \"\" \"A\">><<actions \"B\" \"C\">>",
            "choice A; choice B; choice C");
        row("Chapbook",
            "key: true\n--\n{link to: 'A', label: 'a'}\n[if key]\n{embed passage: 'B'}\n[else]\n{link to: "
            "next}\n[note]\n[[C]]\n[continue]\n{reveal link: 'd', passage: 'D'} {back link}",
            "choice A 'a'; embed B if key; choice ?next if not key; embed D 'd'; back");
        row("Chapbook", "config.header.left: \"{embed passage: 'A'}\"\n--\nText", "embed A");
        row("Yarn",
            "-> Flour <<if $rich>> #line:a\n    <<jump Shop>>\n-> News\n    <<detour Gossip>>\n// <<jump "
            "Attic>>\n<<jump End>> // <<jump X>>",
            "choice Shop 'Flour' if $rich; detour Gossip 'News'; jump End");
        row("Yarn", "<<if $a>>\n<<jump {$next}>>\n<<else>>\n<<jump {\"B\"}>>\n<<endif>>\nIt's \\<<jump C>>",
            "jump ?$next if $a; jump B if not $a");
    }
    void links()
    {
        QFETCH(QByteArray, format);
        QFETCH(QByteArray, text);
        QTEST(linksIn(format, text.toStdString()), "links");
    }

    void variablesAreReadOrSet()
    {
        QCOMPARE(variablesIn("Harlowe", "(set: $a to $b, $c's d to 1)(put: $e into $f)(dropdown: bind $g) $h costs $5"),
                 "a= b c= e f= g= h");
        QCOMPARE(
            variablesIn("SugarCube",
                        "<<set $a to $b, $c.d += 1, _t = 2>><<if $e == 1>><<checkbox \"$f\" 0 1>>[[A][$g = 1]] $h $$i"),
            "a= b c= e f= g= h");
        QCOMPARE(variablesIn("Chapbook", "a (b): c + random.d6\n--\n{d} {text input for: 'e'}\n[if f.length > 0]"),
                 "a= b c d e= f");
        QCOMPARE(variablesIn("Yarn", "<<declare $a = $b>>\n{$c}: it costs $d"), "a= b c");
    }

    void yarnRunsOutUnlessEveryWayJumps()
    {
        const auto runsOut = [](const char* text) { return Markup::of(text, Dialect::Yarn).mayRunOut; };
        QVERIFY(!runsOut("-> a\n  <<jump A>>\n-> b\n  <<if $x>>\n  <<jump B>>\n  <<else>>\n  <<jump C>>\n  <<endif>>"));
        QVERIFY(runsOut("-> a\n  <<jump A>>\n-> b"));
        QVERIFY(runsOut("<<if $x>>\n<<jump B>>\n<<endif>>"));
    }

    void wordsAreThoseThatThePlayerReads()
    {
        const std::string text = "<<set $a to 1>>Don't go — <b>não</b> [[stay here|Hall]]. <!-- later --> 你好";
        const Markup markup = Markup::of(text, Dialect::SugarCube);
        QCOMPARE(toQString(markup.proseOf(text)), "Don't go — não stay here.  你好");
        QCOMPARE(countWords(markup.proseOf(text)), 7U);
    }

    void aNameIsCompletedOnlyWhereOneIsDue()
    {
        const auto start = [](const QString& line) {
            return NameBeingTyped::at(line).value_or(NameBeingTyped{"none", {}}).start;
        };
        for (const char* line :
             {"[[Ha", "[[go->Ha", "[[go|Ha", "(go-to: \"Ha", "<<link \"a\" 'Ha", "<<jump Ha", "{link to: 'Ha"})
            QCOMPARE(start(line), "Ha");
        for (const char* line : {"[[Hall]] Ha", "[[Hall<-Ha", "<<link \"Ha", "She said \"Ha"})
            QCOMPARE(start(line), "none");
    }

    void anyTextGivesSpansWithinIt()
    {
        const QByteArrayList pieces =
            QByteArray(
                "[[ ]] [ ] ][ | -> <- ( ) (if: (goto: (link: (set: (else:) (link-goto: << >> <<if <<link <</link>> "
                "<<else>> <</if>> <<goto <<jump <<case <<switch <<actions <<script>> Engine.play( [img[ { } {link to: "
                "{embed passage: \" ' ` \\ $a $ , : "
                "<!-- --> /* */ // <a data-passage= > -- \n \n \t é A # config.header visited( [if [note] [JavaScript]")
                .split(' ');
        std::mt19937 chance(10);
        for (int round = 0; round < 20'000; ++round) {
            std::string text;
            for (size_t count = chance() % 14; count > 0; --count)
                text.append(pieces[qsizetype(chance() % size_t(pieces.size()))].toStdString())
                    .append(chance() % 3 == 0 ? " " : "");
            const Markup markup = Markup::of(text, Dialect(1 + round % 5));
            std::vector<TextSpan> spans;
            for (const Link& link : markup.links)
                spans.insert(spans.end(), {link.whole, link.target, link.cut});
            for (const Mention& mention : markup.mentions)
                spans.push_back(mention.target);
            for (const VariableUse& use : markup.variables)
                spans.push_back(use.name);
            for (const Markup::Guard& guard : markup.guards)
                spans.push_back(guard.condition);
            QVERIFY2(std::ranges::all_of(
                         spans, [&](TextSpan span) { return span.begin <= span.end && span.end <= text.size(); }),
                     text.c_str());
            QVERIFY2(markup.proseOf(text).size() <= text.size(), text.c_str());
        }
    }
};

SKEIN_TEST(MarkupTest)

} // namespace skein::test

#include "markup_test.moc"
