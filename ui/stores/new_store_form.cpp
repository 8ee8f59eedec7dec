#include "ui/stores/new_store_form.h"

#include "storage/formats.h"
#include "sync/file_names.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/plain_widgets.h"

#include <QComboBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QSettings>
#include <QStandardPaths>

namespace skein {

namespace {

constexpr int olderFolderRow = 1;

} // namespace

NewStoreForm::NewStoreForm(const QString& suggestedName, const QString& suggestedPlace)
    : m_name(new QLineEdit(suggestedName)), m_place(new QLineEdit), m_format(new QComboBox),
      m_problem(wrappedLabel({}, "problem")), m_offersUsualPlace(suggestedPlace.isEmpty())
{
    m_name->setObjectName("storeName");
    m_place->setObjectName("storePlace");
    m_place->setAccessibleName(tr("Inside the folder"));
    m_format->setObjectName("storeFormat");
    for (const StoreFormat& format : storeFormats())
        m_format->addItem(QObject::tr(format.title), QLatin1String(format.name));
    m_format->insertItem(olderFolderRow, tr("A folder for graph-ted-db before 0.1.2"), m_format->itemData(0));
    m_problem->setObjectName("storeProblem");
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    m_place->setText(QDir::toNativeSeparators(
        m_offersUsualPlace ? QSettings().value("newStorePlace", documents).toString() : suggestedPlace));
    QPushButton* browse = pushButton("browse", tr("Choose…"), [this] {
        askWhichFolder(*this, tr("Where to Keep the Graph"), m_place->text(),
                       [this](const QString& place) { m_place->setText(QDir::toNativeSeparators(place)); });
    });
    browse->setAutoDefault(false);
    auto* placeRow = new QHBoxLayout;
    placeRow->addWidget(m_place, 1);
    placeRow->addWidget(browse);
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("Inside"), placeRow);
    form->addRow(tr("&Kept as"), m_format);
    form->addRow({}, m_problem);
    m_problem->hide();
    setFocusProxy(m_name);
    m_name->selectAll();

    connect(m_name, &QLineEdit::textChanged, this, &NewStoreForm::check);
    connect(m_place, &QLineEdit::textChanged, this, &NewStoreForm::check);
    connect(m_format, &QComboBox::currentIndexChanged, this, &NewStoreForm::check);
    connect(m_format, &QComboBox::currentIndexChanged, this, &NewStoreForm::formatChanged);
    const auto freeName = [path = path(), suggestedName](ProgressSpan) {
        QString suffix;
        for (int number = 2; QFileInfo::exists(path + suffix); ++number)
            suffix = QStringLiteral(" %1").arg(number);
        return suggestedName + suffix;
    };
    m_job.run(freeName, [this](const QString& name) {
        m_name->setText(name);
        m_name->selectAll();
        check();
    });
}

QString NewStoreForm::path() const
{
    const QString path = QDir::cleanPath(m_place->text().trimmed() + u'/' + m_name->text().trimmed());
    const QLatin1String suffix(storeFormatNamed(options().format).suffix);
    return path.endsWith(suffix) ? path : path + suffix;
}

CreateOptions NewStoreForm::options() const
{
    return {.name = m_name->text().trimmed(),
            .formatVersion = m_format->currentIndex() == olderFolderRow ? 2 : 0,
            .format = m_format->currentData().toString()};
}

void NewStoreForm::setFormat(const QString& format)
{
    m_format->setCurrentIndex(m_format->findData(format));
}

void NewStoreForm::rememberPlace() const
{
    if (m_offersUsualPlace)
        QSettings().setValue("newStorePlace", parentOf(path()));
}

void NewStoreForm::check()
{
    m_job.cancel();
    const QString name = m_name->text().trimmed();
    if (name.isEmpty()) {
        setProblem(tr("Give the graph a name."));
    } else if (sync::isRefusedByServices(name)) {
        setProblem(tr("Windows and OneDrive refuse that name. Leave out \" * : < > ? / \\ | and a final full stop."));
    } else if (QDir::isRelativePath(m_place->text().trimmed())) {
        setProblem(tr("Choose a folder to keep it in."));
    } else {
        setProblem({});
        m_job.run(
            [path = path()](ProgressSpan) { return QFileInfo::exists(path); },
            [this](bool taken) { setProblem(taken ? tr("Something with that name is already there.") : QString()); });
    }
}

void NewStoreForm::setProblem(const QString& problem)
{
    m_isValid = problem.isEmpty();
    m_problem->setText(problem);
    m_problem->setVisible(!m_isValid);
    emit validityChanged();
}

void NewStoreForm::addRow(const QString& label, QWidget* field)
{
    findChild<QFormLayout*>()->insertRow(1, label, field);
    setTabOrder(m_name, field);
}

void askForNewStore(QWidget& window, const TextQuestion& question, NewStoreForm* form,
                    const std::function<void()>& create)
{
    auto* dialog = new FormDialog(&window, question.name, question.title, question.verb);
    dialog->body().addWidget(wrappedLabel(question.explanation, "faint"));
    dialog->body().addWidget(form);
    form->setFocus();
    QObject::connect(form, &NewStoreForm::validityChanged, dialog,
                     [dialog, form] { dialog->setAcceptable(form->isValid()); });
    QObject::connect(dialog, &QDialog::accepted, dialog, [form, create] {
        form->rememberPlace();
        create();
    });
    openDialog(dialog);
}

} // namespace skein
