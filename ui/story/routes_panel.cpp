#include "ui/story/routes_panel.h"

#include "model/display/display_text.h"
#include "model/story/checking/walk.h"
#include "model/story/story_watch.h"
#include "storage/wording.h"
#include "ui/icons.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QScopedValueRollback>

namespace skein {

namespace {

constexpr size_t routesAtFirst = 100;
constexpr size_t mostEndingsOffered = 200;

QString routeStopName(const Story& story, Index node)
{
    return onOneLine(toQString(story.passageAt(node)->name), 80);
}

QString routeStopNames(const Story& story, std::span<const Index> route)
{
    constexpr size_t mostNamed = 40;
    QStringList names;
    for (const Index node : route.first(std::min(route.size(), mostNamed)))
        names << routeStopName(story, node);
    return names.join(u" › ") + (route.size() > mostNamed ? QStringLiteral(" › …") : QString());
}

/// The first link from one passage to the next, as the player meets it.
std::pair<QString, QString> choiceAndCondition(const Story& story, Index from, Index to)
{
    const Story::Passage& passage = *story.passageAt(from);
    for (const Link& link : passage.markup->links) {
        if (const auto targets = story.targetsOf(passage, link); !std::ranges::contains(targets, to))
            continue;
        QStringList conditions{toQString(passage.markup->conditionOf(link, passage.text)), groupConditionOf(story, to)};
        conditions.removeAll(QString());
        return {!link.label.empty()            ? QObject::tr("choose %1").arg(inQuotes(link.label))
                : link.kind == LinkKind::Embed ? QObject::tr("embeds the next")
                                               : QObject::tr("goes on by itself"),
                conditions.join(QObject::tr(", and "))};
    }
    return {};
}

QString routeHtml(const Story& story, std::span<const Index> route, bool isConnected)
{
    constexpr size_t mostShown = 1000;
    QString html = "<table cellspacing='0' cellpadding='3'>";
    bool hasConditions = false;
    for (size_t at = 0; at < std::min(route.size(), mostShown); ++at) {
        const auto [choice, condition] = isConnected && at + 1 < route.size()
                                             ? choiceAndCondition(story, route[at], route[at + 1])
                                             : std::pair<QString, QString>();
        hasConditions |= !condition.isEmpty();
        html +=
            QStringLiteral(
                "<tr><td align='right' style='color:#78808d'>%1</td><td><b>%2</b></td><td>%3 <i>%4</i></td></tr>")
                .arg(QString::number(at + 1), routeStopName(story, route[at]).toHtmlEscaped(), choice.toHtmlEscaped(),
                     condition.isEmpty() ? QString() : QObject::tr("only if %1").arg(condition).toHtmlEscaped());
    }
    html += route.size() > mostShown ? "</table><p>…</p>" : "</table>";
    return hasConditions
               ? html + "<p style='color:#78808d'>" +
                     QObject::tr("Conditions are shown but not evaluated, so the game may rule this route out.") +
                     "</p>"
               : html;
}

} // namespace

struct RoutesPanel::Found {
    StoryPtr story;
    std::vector<Index> endings;
    Routes routes;
    Selection everything;
};

RoutesPanel::RoutesPanel(Document& document)
    : ListDetailPanel("routes", "routeDetail", tr("Routes")), m_document(document), m_most(routesAtFirst),
      m_targets(new QComboBox)
{
    m_targets->setObjectName("routeTarget");
    m_targets->setAccessibleName(tr("Routes to"));
    m_targets->setMinimumContentsLength(18);
    m_targets->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    controls().insertWidget(0, plainLabel(tr("To")));
    controls().insertWidget(1, m_targets);
    summary().setObjectName("routeSummary");
    m_more = addButton(tr("List More"), [this] {
        m_most *= 4;
        find();
    });
    m_lightAll = addButton(tr("Light Up All"), [this] { light(m_found->everything); });

    connect(m_targets, &QComboBox::activated, this, [this] { aimAt(m_targets->currentData().toUInt()); });
    connect(&list(), &LazyList::rowChosen, this, [this] { presentRow(true); });
    connect(&document, &Document::storeChanged, this, [this] {
        m_target = noIndex;
        m_rowJob.cancel();
    });
    connect(&document, &Document::selectionChanged, this, &RoutesPanel::followSelection);
    connect(&StoryWatch::of(document), &StoryWatch::changed, this, &RoutesPanel::find);
    connect(this, &DockPanel::inViewChanged, this, [this] {
        followSelection();
        find();
    });
}

void RoutesPanel::followSelection()
{
    const ElementRef chosen = m_document.selection().single();
    if (isInView() && !m_isLighting && chosen.kind == Kind::Node && chosen.index != m_target &&
        StoryWatch::of(m_document).story()->passageAt(chosen.index))
        aimAt(chosen.index);
}

void RoutesPanel::aimAt(Index target)
{
    m_target = target;
    m_most = routesAtFirst;
    m_isNewTarget = true;
    find();
}

void RoutesPanel::find()
{
    const StoryPtr story = StoryWatch::of(m_document).story();
    if (!story->passageAt(m_target))
        m_target = noIndex;
    if (!isInView()) {
        m_job.cancel();
        return;
    }
    m_job.run(
        [story, target = m_target, most = m_most](ProgressSpan progress) {
            const auto found = std::make_shared<Found>(Found{story, {}, {}, {}});
            for (const Story::Passage& passage : story->passages()) {
                if (passage.isEnding)
                    found->endings.push_back(passage.node);
            }
            found->routes =
                Routes::into(*story, target == noIndex ? found->endings : std::vector{target}, most, progress);
            found->everything = found->routes.selectionIn(*story);
            return found;
        },
        [this](std::shared_ptr<const Found> found) { present(std::move(found)); });
}

void RoutesPanel::present(std::shared_ptr<const Found> found)
{
    releaseInBackground(std::exchange(m_found, std::move(found)));
    const Story& story = *m_found->story;
    const Routes& routes = m_found->routes;
    if (!m_targets->view()->isVisible()) {
        m_targets->clear();
        m_targets->addItem(tr("Any ending"), noIndex);
        for (const Index ending :
             std::span(m_found->endings).first(std::min(m_found->endings.size(), mostEndingsOffered)))
            m_targets->addItem(icon("flag"), routeStopName(story, ending), ending);
        if (m_targets->findData(m_target) < 0)
            m_targets->insertItem(0, routeStopName(story, m_target), m_target);
        m_targets->setCurrentIndex(m_targets->findData(m_target));
    }
    m_more->setVisible(!routes.areAll);
    m_lightAll->setEnabled(!routes.shortest.empty());
    if (routes.shortest.empty()) {
        if (m_target == noIndex && m_found->endings.empty())
            showEmptyState().present("route", tr("See every way to a passage"),
                                     tr("Select a passage on the map, or mark some passages as endings."));
        else
            showEmptyState().present(
                "warning", m_target == noIndex ? tr("No route leads to an ending") : tr("No route leads here"),
                tr("No chain of links gets there from the start. Jumps that the game computes are not followed."));
        return;
    }
    showList();
    summary().setText(routes.areAll
                          ? counted(routes.shortest.size(), tr("%1 route"), tr("%1 routes"))
                          : tr("The %1 shortest routes; there are more").arg(groupedNumber(routes.shortest.size())));
    const auto rowAt = [found = m_found](size_t row) -> LazyList::Row {
        const Routes::Route& route = row == 0 ? found->routes.unavoidable : found->routes.shortest[row - 1];
        if (row == 0)
            return {icon("pin"),
                    route.empty() ? tr("No passage is on every route")
                                  : tr("Every route passes %1").arg(countedPassages(route.size())),
                    routeStopNames(*found->story, route)};
        return {icon("route"), tr("Route %1: %2").arg(groupedNumber(row), countedPassages(route.size())),
                routeStopNames(*found->story, route)};
    };
    const size_t row =
        std::exchange(m_isNewTarget, false) ? 0 : std::min(list().currentRow().value_or(0), routes.shortest.size());
    list().setRows(routes.shortest.size() + 1, rowAt, row);
    presentRow(false);
}

void RoutesPanel::presentRow(bool lightsMap)
{
    m_rowJob.run(
        [found = m_found, row = list().currentRow().value_or(0)](ProgressSpan) {
            const Routes::Route& route = row == 0 ? found->routes.unavoidable : found->routes.shortest[row - 1];
            const QString lead =
                row > 0
                    ? QString()
                    : "<p>" +
                          (route.empty() ? tr("The routes have no passage in common.")
                                         : tr("Whatever players choose on the way, they read these, in this order.")) +
                          "</p>";
            return std::pair(lead + routeHtml(*found->story, route, row > 0),
                             row == 0 ? Selection(route, {}) : selectionAlong(*found->story, route));
        },
        [this, lightsMap](const std::pair<QString, Selection>& shown) {
            setDetail(shown.first);
            if (lightsMap)
                light(shown.second);
        });
}

void RoutesPanel::light(const Selection& selection)
{
    const QScopedValueRollback lighting(m_isLighting, true);
    m_document.reveal(selection);
}

} // namespace skein
