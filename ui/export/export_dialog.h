#pragma once

#include "model/export/exporting.h"
#include "model/story/files/story_export.h"
#include "ui/export/private_field_widgets.h"
#include "ui/export/scope_chooser.h"
#include "ui/widgets/form_dialog.h"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace skein {

/// One place for every way out: pictures, paper, tables and graph files.
class ExportDialog : public FormDialog {
    Q_OBJECT

public:
    /// `format` is an id such as "print"; if empty, the one used last.
    ExportDialog(QWidget& window, Document& document, Outlook outlook, const QString& format = {});

private:
    void addFormats();
    QString formatId() const;
    /// Null for a picture or a story.
    const ExportFormat* dataFormat() const;
    const StoryFormat* storyFormat() const;
    bool isPicture() const { return !dataFormat() && !storyFormat(); }
    QString firstFormat() const;
    PictureRequest pictureRequest() const;
    void showFormat();
    void preview();
    void start();

    QWidget& m_window;
    Document& m_document;
    Outlook m_outlook;
    QComboBox* m_format;
    QLabel* m_purpose;
    ScopeChooser* m_scope;
    QWidget* m_pictureOptions;
    QLineEdit* m_title;
    QCheckBox* m_legend;
    QCheckBox* m_light;
    QCheckBox* m_sources;
    PrivateFieldTicks* m_private;
    QLabel* m_preview;
    QLabel* m_summary;
    Job m_previewJob;
};

} // namespace skein
