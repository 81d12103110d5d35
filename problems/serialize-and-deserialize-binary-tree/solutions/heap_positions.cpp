// Too slow: it writes a place for every possible node.
class Codec {
    int height(TreeNode* node) { return node ? 1 + max(height(node->left), height(node->right)) : 0; }

    void write(TreeNode* node, int levels, string& text) {
        if (levels == 0) return;
        text += node ? to_string(node->val) + " " : "# ";
        write(node ? node->left : nullptr, levels - 1, text);
        write(node ? node->right : nullptr, levels - 1, text);
    }

    TreeNode* read(istringstream& words, int levels) {
        if (levels == 0) return nullptr;
        string word;
        words >> word;
        TreeNode* left = read(words, levels - 1);
        TreeNode* right = read(words, levels - 1);
        if (word == "#") return nullptr;
        TreeNode* node = new TreeNode(stoi(word));
        node->left = left;
        node->right = right;
        return node;
    }

public:
    string serialize(TreeNode* root) {
        int levels = height(root);
        string text = to_string(levels) + " ";
        write(root, levels, text);
        return text;
    }

    TreeNode* deserialize(string data) {
        istringstream words(data);
        int levels;
        words >> levels;
        return read(words, levels);
    }
};
