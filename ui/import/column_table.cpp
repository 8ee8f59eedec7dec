#include "ui/import/column_table.h"

#include "model/display/display_text.h"
#include "storage/wording.h"
#include "ui/import/choice_box.h"

#include <QHeaderView>

namespace skein {

namespace {

enum ColumnTableRow { RoleRow, FormatRow, FirstCellRow };

QString describeReading(const ColumnType& type, const ColumnFormat& format)
{
    using enum ColumnType::Reading;
    if (type.doubt && (type.doubt->isAboutDates ? !format.dayFirst : !format.decimalMark))
        return QObject::tr("Unclear: see below");
    if (type.doubt ? type.doubt->isAboutDates : type.reading >= Date)
        return QObject::tr("Looks like dates");
    if (type.doubt || type.reading >= Integer)
        return type.hasCurrency ? QObject::tr("Looks like money") : QObject::tr("Looks like numbers");
    return type.reading == Boolean ? QObject::tr("Looks like true or false") : QObject::tr("Looks like text");
}

} // namespace

ColumnTable::ColumnTable()
{
    setObjectName("importPreview");
    setAccessibleName(tr("Columns and first rows"));
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::NoFocus);
    setTabKeyNavigation(false);
    setWordWrap(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setMinimumHeight(150);
    horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance(tr("Property of every edge")) + 36);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setSectionsClickable(false);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    verticalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
}

void ColumnTable::forget()
{
    m_mapping = nullptr;
    m_created.clear();
    setRowCount(0);
    setColumnCount(0);
}

void ColumnTable::present(const Sheet& sheet, const SheetSurvey& survey, TableMapping& mapping)
{
    constexpr size_t mostRows = 50;
    QStringList rows = {tr("Use as"), tr("Holds")};
    const size_t first = survey.header.firstDataRow;
    for (size_t row = first; row < std::min(sheet.table.rowCount(), first + mostRows); ++row)
        rows << QString::number(sheet.table.line(row));
    if (m_mapping != &mapping || rows.size() != rowCount() || survey.header.names.size() != columnCount())
        forget();
    m_sheet = &sheet;
    m_survey = &survey;
    m_mapping = &mapping;
    setRowCount(int(rows.size()));
    setVerticalHeaderLabels(rows);
    setColumnCount(int(mapping.columns.size()));
    for (const int row : {RoleRow, FormatRow})
        setRowHeight(row, fontMetrics().height() + 12);
    fillColumnsInView();
    refresh();
}

void ColumnTable::refresh()
{
    for (const int column : m_created) {
        const ColumnUse& use = m_mapping->columns[column];
        setHorizontalHeaderItem(column, new QTableWidgetItem(onOneLine(use.name, 60)));
        for (int row = FirstCellRow; row < rowCount(); ++row) {
            const std::string_view cell =
                m_sheet->table.cell(m_survey->header.firstDataRow + size_t(row - FirstCellRow), size_t(column));
            item(row, column)->setText(onOneLine(toQString(cell.substr(0, 400))));
            item(row, column)->setFlags(use.role == ColumnUse::Role::LeftOut ? Qt::NoItemFlags : Qt::ItemIsEnabled);
        }
        offerRoles(column);
        offerFormats(column);
    }
}

void ColumnTable::fillColumnsInView()
{
    if (!m_mapping)
        return;
    constexpr int ahead = 10;
    const size_t before = m_created.size();
    const int first = std::max(columnAt(0), 0);
    const int last = columnAt(viewport()->width());
    for (int column = first; column < std::min(columnCount(), std::max(first, last) + ahead); ++column) {
        if (!cellWidget(RoleRow, column))
            createColumn(column);
    }
    if (m_created.size() > before)
        refresh();
}

void ColumnTable::createColumn(int column)
{
    m_created.push_back(column);
    for (int row = FirstCellRow; row < rowCount(); ++row)
        setItem(row, column, new QTableWidgetItem);
    const QString& name = m_mapping->columns[column].name;
    auto* role = new ChoiceBox(QStringLiteral("role%1").arg(column), tr("Use of %1").arg(name));
    auto* format = new ChoiceBox(QStringLiteral("holds%1").arg(column), tr("What %1 holds").arg(name));
    setCellWidget(RoleRow, column, role);
    setCellWidget(FormatRow, column, format);
    connect(role, &QComboBox::activated, this, [this, role, column] {
        const QPoint choice = role->currentData().toPoint();
        m_mapping->setRole(column, ColumnUse::Role(choice.x()), choice.y());
        emit rolesChanged();
    });
    connect(format, &QComboBox::activated, this, [this, column](int holds) {
        m_mapping->columns[column].format.holds = ColumnFormat::Holds(holds);
        emit formatChanged();
    });
}

void ColumnTable::offerRoles(int column)
{
    using enum ColumnUse::Role;
    auto* box = static_cast<QComboBox*>(cellWidget(RoleRow, column));
    const ColumnUse& use = m_mapping->columns[column];
    const auto nameOf = [this](int other) { return onOneLine(m_mapping->columns[other].name, 24); };
    const auto offer = [&](const QString& text, ColumnUse::Role role, int owner) {
        box->addItem(text, QPoint(int(role), owner));
        const bool isSameOwner =
            owner == use.owner || (use.describesEdge() && m_mapping->links.size() == 1) || role <= NodeKey;
        if (role == use.role && isSameOwner)
            box->setCurrentIndex(box->count() - 1);
    };
    const auto offerEdgeRoles = [&](const QString& edge, int link) {
        box->insertSeparator(box->count());
        offer(tr("Property of %1").arg(edge), EdgeProperty, link);
        offer(tr("Type of %1").arg(edge), EdgeType, link);
        offer(tr("Id of %1").arg(edge), EdgeKey, link);
        offer(tr("Direction of %1").arg(edge), EdgeDirection, link);
    };
    box->clear();
    offer(tr("A node"), NodeKey, ColumnUse::everyLink);
    offer(tr("Leave out"), LeftOut, ColumnUse::everyLink);
    const std::vector<LinkRule>& links = m_mapping->links;
    if (!links.empty())
        offerEdgeRoles(links.size() == 1 ? tr("the edge") : tr("every edge"), ColumnUse::everyLink);
    for (size_t link = 0; links.size() > 1 && link < links.size(); ++link)
        offerEdgeRoles(nameOf(links[link].from) + " → " + nameOf(links[link].to), int(link));
    const std::vector<int> nodes = m_mapping->keyColumns();
    for (const int node : nodes) {
        if (node == column)
            continue;
        const QString owner = nodes.size() == 1 ? tr("the node") : nameOf(node);
        box->insertSeparator(box->count());
        offer(tr("Property of %1").arg(owner), NodeProperty, node);
        offer(tr("Name of %1").arg(owner), NodeName, node);
        offer(tr("Label of %1").arg(owner), NodeLabels, node);
    }
}

void ColumnTable::offerFormats(int column)
{
    auto* box = static_cast<QComboBox*>(cellWidget(FormatRow, column));
    const ColumnUse& use = m_mapping->columns[column];
    const bool isAutomatic = use.format.holds == ColumnFormat::Holds::Anything;
    box->clear();
    box->addItems({isAutomatic ? describeReading(m_survey->types[column], use.format) : tr("What it looks like"),
                   tr("Text"), tr("Numbers"), tr("Dates")});
    box->setCurrentIndex(int(use.isProperty() ? use.format.holds : ColumnFormat::Holds::Text));
    box->setEnabled(use.isProperty());
}

void ColumnTable::resizeEvent(QResizeEvent* event)
{
    QTableWidget::resizeEvent(event);
    fillColumnsInView();
}

void ColumnTable::scrollContentsBy(int dx, int dy)
{
    QTableWidget::scrollContentsBy(dx, dy);
    fillColumnsInView();
}

} // namespace skein
